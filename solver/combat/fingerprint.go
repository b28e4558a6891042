package combat

import (
	"hash/maphash"
	"math"
)

// fingerprint stands for a Strike in a cache. At 128 bits, two different strikes
// never share one in practice.
type fingerprint [2]uint64

var fingerprintSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// fingerprint must cover every field that a remembered result depends on. HP is
// left out, as it only scales the winner's HP, which is not remembered.
func (s *Strike) fingerprint() fingerprint {
	data := make([]byte, 0, 1024)
	for _, x := range [...]float64{s.Toughness, s.Missing, s.Lands, s.Damage, float64(s.Shots), s.Interval, s.Delay} {
		data = appendFloat(data, x)
	}
	for _, roll := range s.Rolls {
		data = appendFloat(appendFloat(data, roll.Value), roll.Chance)
	}
	if s.Script != nil {
		data = append(data, s.Script.Key...)
	}
	return fingerprint{maphash.Bytes(fingerprintSeeds[0], data), maphash.Bytes(fingerprintSeeds[1], data)}
}

func appendFloat(data []byte, x float64) []byte {
	b := math.Float64bits(x)
	return append(data, byte(b), byte(b>>8), byte(b>>16), byte(b>>24), byte(b>>32), byte(b>>40), byte(b>>48), byte(b>>56))
}

// boutKey stands for a Bout in a cache.
type boutKey struct {
	strikes [2]fingerprint
	turns   Turns
	order   Order // of a result that depends on it
}

func (e *Engine) keyOf(b *Bout, order Order) (key boutKey) {
	if e == nil {
		return key
	}
	return boutKey{[2]fingerprint{b.A.fingerprint(), b.B.fingerprint()}, b.turns(), order}
}
