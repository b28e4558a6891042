package page

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ballast/app/task"
	"ballast/ui/look"
)

// JobButton is a button that turns into a progress bar with Cancel while its work runs.
type JobButton struct {
	View   *fyne.Container
	Button *look.Button
	// OnEnded, if set, follows the end of the work, whether it was done, failed or was cancelled.
	OnEnded func()

	env     *Env
	bar     *widget.ProgressBar
	running *fyne.Container
	stopper *look.Button
	cancel  func()
}

// NewJobButton wraps button, whose action should call [Run]. doing labels the bar: "Searching…".
func (e *Env) NewJobButton(button *look.Button, doing string) *JobButton {
	j := &JobButton{Button: button, env: e, bar: widget.NewProgressBar()}
	j.bar.TextFormatter = func() string { return "" }
	j.stopper = look.NewButton(look.Outline, "Cancel", j.Cancel)
	progress := look.Column(4, look.Small(doing).Shortened(), look.Sized(40, 8, j.bar))
	// Cancel stands where a proposal's Discard will, so that a click which comes just too late applies nothing.
	j.running = look.Row(look.Gap, j.stopper, look.Grow(1, progress))
	j.running.Hide()
	j.View = look.Sized(0, 36, container.NewStack(button, j.running))
	return j
}

// Running reports whether work is under way.
func (j *JobButton) Running() bool { return j.cancel != nil }

// Cancel stops the work, if there is any. Its result is dropped.
func (j *JobButton) Cancel() {
	if j.Running() {
		j.cancel()
		j.show(nil)
	}
}

func (j *JobButton) show(cancel func()) {
	j.cancel = cancel
	canvas := j.env.Window.Canvas()
	hadFocus := canvas.Focused() == j.Button || canvas.Focused() == j.stopper
	look.ShowIf(j.Button, !j.Running())
	look.ShowIf(j.running, j.Running())
	if !j.Running() && j.OnEnded != nil {
		j.OnEnded()
	}
	j.bar.SetValue(0)
	j.View.Refresh()
	switch {
	case hadFocus && j.Running():
		canvas.Focus(j.stopper)
	case hadFocus:
		canvas.Focus(j.Button)
	}
}

// Run does work in the background, in place of any that j is running, and hands
// its result to done. A failure is shown under the title failed. The result waits for any
// dialog that has been opened meanwhile and edits the project, as its Cancel would undo it.
func Run[T any](j *JobButton, failed string, work func(ctx context.Context, progress func(float64)) (T, error), done func(T)) {
	j.Cancel()
	openAtStart := slices.Clone(j.env.dialogs)
	j.show(task.Job[T]{Work: work, Progress: j.bar.SetValue, Done: func(result T, err error) {
		j.show(nil)
		if err != nil {
			j.env.FailOrRetry(failed, err, func() { Run(j, failed, work, done) })
			return
		}
		j.env.outsideDialogs(openAtStart, func() { done(result) })
	}}.Start(j.env.Runner))
}
