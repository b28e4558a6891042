package fights

import (
	"context"

	"ballast/app/report"
)

// Story tells one fight as it might go. The same seed gives the same fight.
func (f Fight) Story(ctx context.Context, seed uint64) (report.Block, error) {
	story, err := f.pair().Story(ctx, seed)
	if err != nil {
		return report.Block{}, err
	}
	class, opponent := f.names()
	if f.class == f.opponent {
		opponent = "the other " + opponent
	}
	return report.Story(story, f.clock(), []string{class, opponent}, [2]string{class + " wins", opponent + " wins"}), nil
}
