package towerpage

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
)

const frameEvery = time.Second / 30

var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16}

// player plays the waves back on the map, one after another.
type player struct {
	editor      *mapEditor
	view        *fyne.Container
	waves, pace *form.DropDown
	button      *look.Button
	scrub       *form.Slider
	clock       *look.Text

	time, length float64 // seconds into the wave, and in all
	speed        float64
	next         *time.Timer // the next frame; nil while paused
}

func newPlayer(m *mapEditor) *player {
	p := &player{editor: m, speed: 2, clock: look.Small("")}
	p.clock.Align = fyne.TextAlignTrailing
	p.waves = form.NewDropDown("The wave to play. Those that leak say so.", p.goTo)
	p.pace = form.NewDropDown("How much faster than real time the waves play.", func(i int) { p.speed = speeds[i] })
	var paces []string
	for _, speed := range speeds {
		paces = append(paces, project.Times.Format(speed))
	}
	p.pace.SetChoices(paces, slices.Index(speeds, p.speed))
	p.button = look.IconButton(theme.MediaPlayIcon(), "Play or pause the waves.", p.toggle)
	p.scrub = form.NewSlider(project.Limits{Max: 1, Step: 1}, "Drag to any moment of the wave. The arrow keys step by one tick.")
	p.scrub.OnMoved = func(seconds float64) {
		p.pause()
		p.seek(seconds)
	}
	p.scrub.OnReleased = p.show
	p.view = look.Row(4,
		look.Grow(2, look.Sized(130, 0, p.waves)),
		p.button,
		look.Grow(3, p.scrub),
		look.Sized(74, 0, p.clock),
		look.Sized(76, 0, p.pace),
	)
	return p
}

func (p *player) show() {
	t, outcomes := p.editor.page, p.editor.outcome.Waves
	waves := t.level().Waves
	names := make([]string, len(waves))
	for i, wave := range waves {
		names[i] = fmt.Sprintf("%d: %s", i+1, towers.WaveSummary(wave))
		if len(outcomes) == len(waves) && outcomes[i].Leaks > 0 {
			names[i] += " · " + report.Count(outcomes[i].Leaks, "leak", "leaks")
		}
	}
	p.waves.SetChoices(names, t.wave)
	p.button.SetEnabled(len(waves) > 0)
}

// load follows the arrival of a recording.
func (p *player) load(length float64) {
	p.length = length
	p.show()
	p.seek(p.time)
}

func (p *player) seek(seconds float64) {
	p.time = min(seconds, p.length)
	tick := hexsim.Seconds(1)
	p.scrub.Set(project.Limits{Max: max(p.length, tick), Step: tick}, p.time)
	p.clock.SetText(fmt.Sprintf("%.1f / %.1f s", p.time, p.length))
	p.editor.draw()
}

// goTo turns to the start of a wave, and plays on if it was playing.
func (p *player) goTo(wave int) {
	p.time, p.editor.page.wave = 0, wave
	p.editor.page.refresh()
}

func (p *player) rewind() {
	p.pause()
	p.time = 0
}

func (p *player) toggle() {
	if p.next != nil {
		p.pause()
		return
	}
	if p.time >= p.length {
		p.time = 0
	}
	p.play()
}

func (p *player) play() {
	p.setIcon(theme.MediaPauseIcon())
	p.schedule()
}

func (p *player) pause() {
	if p.next != nil {
		p.next.Stop()
		p.next = nil
		p.setIcon(theme.MediaPlayIcon())
	}
}

func (p *player) setIcon(icon fyne.Resource) {
	p.button.Icon = icon
	p.button.Refresh()
}

func (p *player) schedule() {
	var timer *time.Timer
	since := time.Now()
	timer = p.editor.page.env.After(frameEvery, func() {
		p.editor.page.env.Runner.Post(func() {
			if p.next == timer {
				p.advance(time.Since(since).Seconds())
			}
		})
	})
	p.next = timer
}

// advance plays on by some real seconds. It waits while a wave is being recorded.
func (p *player) advance(seconds float64) {
	t := p.editor.page
	p.schedule()
	switch {
	case p.editor.results.Busy():
	case p.time < p.length:
		p.seek(p.time + seconds*p.speed)
	case t.wave+1 < len(t.level().Waves):
		p.goTo(t.wave + 1)
	default:
		p.pause()
	}
}
