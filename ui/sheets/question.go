package sheets

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/sheet"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

const answersInRow = 3

// questionCard puts one of a reading's questions, with a row of the sheet under each answer.
type questionCard struct {
	view, answers *fyne.Container
	text, count   *look.Text
	answered      func(sheet.Options)
}

func newQuestionCard(answered func(sheet.Options)) *questionCard {
	c := &questionCard{text: look.Heading("").Wrapped(), count: look.Small(""), answers: look.Column(look.Gap), answered: answered}
	c.view = look.Card(look.Pad(look.Inset, look.Gap, look.Column(look.Gap, look.Row(look.Gap, look.Grow(1, c.text), c.count), c.answers)))
	c.view.Hide()
	return c
}

// show puts the first of the questions. Its answer may settle the others.
func (c *questionCard) show(questions sheet.Notes) {
	look.ShowIf(c.view, len(questions) > 0)
	if len(questions) == 0 {
		return
	}
	first, more := questions[0], ""
	if len(questions) > 1 {
		more = fmt.Sprintf("1 of %d questions", len(questions))
	}
	c.text.SetText(strings.Replace(page.Sentence(first.Text), "?.", "?", 1))
	c.count.SetText(more)
	var answers []fyne.CanvasObject
	for _, answer := range first.Question.Answers {
		button := look.NewButton(look.Outline, brief(answer.Text), func() { c.answered(answer.Choice) })
		button.Helped("Read the sheet so. The project remembers your answer.")
		answers = append(answers, look.Column(4, button, look.Small(answer.Example).Wrapped()))
	}
	if first.Question.Typed != nil {
		answers = append(answers, look.Column(4, c.numberBox(first.Question), look.Small("Type it, then press Enter")))
	}
	c.answers.Objects = nil
	for inRow := range slices.Chunk(answers, answersInRow) {
		row := look.Panes(look.Inset)
		for _, answer := range inRow {
			row.Add(look.Grow(1, answer))
		}
		c.answers.Add(row)
	}
	c.view.Refresh()
}

func (c *questionCard) numberBox(q *sheet.Question) fyne.CanvasObject {
	box := form.NewTextBox(q.Typed.Label, q.Typed.Help, form.NewFault())
	box.PlaceHolder = "Another number"
	box.OnEntered = func(text string) error {
		if text == "" {
			return nil
		}
		v, err := q.Typed.Parse(text)
		if err == nil {
			c.answered(q.Type(v))
		}
		return err
	}
	return look.Column(2, box, box.Fault.View)
}

// listed leaves out the notes that a conflictList or a questionCard shows better.
func listed(notes sheet.Notes) sheet.Notes {
	return slices.DeleteFunc(withoutConflicts(notes), func(n sheet.Note) bool { return n.Question != nil })
}
