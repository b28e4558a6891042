// Package sheet reads a designer's own spreadsheet and writes changes back to it.
//
// A [Source] is a file or a pasted block. Each way to read it takes [Options],
// whose zero value guesses everything, and returns a result that embeds [Found]:
// what was guessed, and [Notes] on all that deserves a look. A preview shows
// that result, changes an option and reads again; the file is parsed only once.
// Reading never fails outright. What stands in the way is a note that is an
// error, and [Found.Err] says whether the result may be used. An error may be a
// [Question], each of whose answers is an option to read again with.
//
//   - [Source.Recall] and [Source.Import] take any of the [Kinds] into a design.
//   - [Source.Guess] says which kind of table a sheet holds.
//   - [Source.Classes] merges classes into a roster, and [Source.Update] writes them back.
//   - [Source.Bonuses] and [Source.Matchups] read the square charts.
//
// "Row" and "column" are meant as in an upright table. In a sideways one they
// change places.
package sheet
