package engine

import (
	"fmt"
	"slices"
	"strings"
)

// scriptMark tells a script that Ballast wrote, and may write again.
const scriptMark = "// Written by Ballast"

// keywords are those of C#, which can name a field only after an @.
var keywords = strings.Fields(`
	abstract as base bool break byte case catch char checked class const continue decimal default delegate do
	double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
	interface internal is lock long namespace new null object operator out override params private protected
	public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw
	true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while`)

// unityClass is the script with the classes that JsonUtility fills from the table's JSON.
func unityClass(t *Table, fields []Field) []byte {
	var members strings.Builder
	for _, f := range fields {
		if slices.Contains(keywords, f.Name) {
			f.Name = "@" + f.Name
		}
		fmt.Fprintf(&members, "    public %s %s;\n", f.kind, f.Name)
	}
	return fmt.Appendf(nil, `%[1]s, and replaced by each export.
// Read the data with JsonUtility.FromJson<%[2]sTable>(text).
using System;

[Serializable]
public partial class %[2]sRow
{
%[3]s}

[Serializable]
public partial class %[2]sTable
{
    public %[2]sRow[] %[4]s;
}
`, scriptMark, t.row, members.String(), t.Key)
}
