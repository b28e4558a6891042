package form

import (
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/look"
)

const limitWidth = 84

// LimitsHead returns the headings over some [Form.LimitsRow].
func LimitsHead() fyne.CanvasObject {
	head := look.Row(6, look.Spring())
	for _, title := range []string{"Least", "Most", "Step"} {
		head.Add(look.Sized(limitWidth, 0, look.Small(" "+title)))
	}
	return head
}

// LimitsRow returns a tick that switches limits on, and a box for each of their three numbers.
func (f *Form[T]) LimitsRow(
	help string, q project.Quantity, fault *Fault,
	suggest func() project.Limits, get func(*T) project.Limits, set func(*T, project.Limits),
) *fyne.Container {
	tick := f.Check(q.Label, help+" "+q.Help,
		func(t *T) bool { return get(t).IsSet() },
		func(t *T, on bool) {
			if on {
				set(t, suggest())
			} else {
				set(t, project.Limits{})
			}
		})
	return f.LimitsBoxes(tick, q, fault, suggest, get, set)
}

// LimitsBoxes is [Form.LimitsRow] with a tick of the caller's own.
func (f *Form[T]) LimitsBoxes(
	tick *Tick, q project.Quantity, fault *Fault,
	suggest func() project.Limits, get func(*T) project.Limits, set func(*T, project.Limits),
) *fyne.Container {
	label := "change the limits of " + strings.ToLower(q.Label)
	row := look.Row(6, look.Grow(1, tick))
	setStep := func(l *project.Limits, v float64) { l.Step = v }
	for _, part := range []struct {
		name     string
		quantity project.Quantity
		get      func(*project.Limits) float64
		set      func(*project.Limits, float64)
	}{
		{"least", q, func(l *project.Limits) float64 { return l.Min }, (*project.Limits).SetMin},
		{"most", q, func(l *project.Limits) float64 { return l.Max }, (*project.Limits).SetMax},
		{"step", q.StepQuantity(), func(l *project.Limits) float64 { return l.Step }, setStep},
	} {
		part.quantity.Label = q.Label + ", " + part.name + ","
		part.quantity.Help = "The search tries the least value, and each step from there up to the most."
		box := NewNumberBox(part.quantity, fault)
		box.OnEntered = func(v float64) error {
			return f.Edit(label, func(t *T) {
				l := get(t)
				if !l.IsSet() {
					l = suggest()
				}
				part.set(&l, v)
				set(t, l)
			})
		}
		f.OnShow(func(t *T) {
			if l := get(t); l.IsSet() {
				box.SetValue(part.get(&l))
			} else {
				box.SetEmpty()
			}
		})
		row.Add(look.Sized(limitWidth, 0, box))
	}
	return row
}

// Lock returns the padlock that keeps a search, which is named by its button, off one stat.
func (f *Form[T]) Lock(search string, q project.Quantity, locks func(*T) *project.ByStat[bool]) *look.Button {
	name, stat := strings.ToLower(q.Label), project.Stat(q.Key)
	lock := look.IconButton(look.UnlockedIcon, "Lock "+name+", so that "+search+" leaves it alone.", func() {
		_ = f.Edit("lock or unlock "+name, func(row *T) { locks(row).Set(stat, !locks(row).Of(stat)) }) // Either way is valid.
	})
	f.OnShow(func(row *T) {
		locked := locks(row).Of(stat)
		lock.Icon = look.UnlockedIcon
		if locked {
			lock.Icon = look.LockedIcon
		}
		lock.SetSelected(locked)
	})
	return lock
}
