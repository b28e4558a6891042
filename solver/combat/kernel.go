package combat

import (
	"context"
	"math/bits"

	"gonum.org/v1/gonum/floats"
)

const (
	maxStride = 25  // crits of ×2.3 repeat every 23 points of damage
	minComb   = 12  // teeth; fewer are quicker one by one
	longPass  = 256 // chances; beside a pass over more, a look at the context costs nothing
)

// comb is teeth equal weights, a stride apart, from an offset.
type comb struct {
	offset, teeth int
	weight        float64
}

// kernel is a run of chances, prepared for convolution. A damage range is one
// comb and its crits are a few more, and a comb of n teeth takes only log n passes.
type kernel struct {
	stride int
	combs  []comb
	passes int // over the other sequence, in one convolution
}

// newKernel uses the stride that needs the fewest passes.
func newKernel(chances []float64) kernel {
	best := strideKernel(chances, 1)
	for stride := 2; stride <= min(maxStride, len(chances)/minComb); stride++ {
		if k := strideKernel(chances, stride); k.passes < best.passes {
			best = k
		}
	}
	return best
}

func strideKernel(chances []float64, stride int) kernel {
	k := kernel{stride: stride}
	for residue := range stride {
		for at := residue; at < len(chances); {
			c := comb{at, 1, chances[at]}
			for at+c.teeth*stride < len(chances) && chances[at+c.teeth*stride] == c.weight {
				c.teeth++
			}
			if c.teeth < minComb {
				c.teeth = 1
			}
			if c.weight != 0 {
				k.combs = append(k.combs, c)
				k.passes += 3*(bits.Len(uint(c.teeth))-1) + 1
			}
			at += c.teeth * stride
		}
	}
	return k
}

// convolver holds the memory that convolutions reuse.
type convolver struct{ buffers [2][]float64 }

// add adds as much of the convolution of x and k to sum as fits. It never
// subtracts, so small chances keep their precision. If ctx ends, it leaves sum unfinished.
func (v *convolver) add(ctx context.Context, sum, x []float64, k *kernel) {
	for _, c := range k.combs {
		if len(x) > longPass && ctx.Err() != nil {
			return
		}
		// block is x spread over 1, 2, 4, … teeth: one block for each binary digit.
		block, span, offset := x, k.stride, c.offset
		for teeth := c.teeth; offset < len(sum); teeth >>= 1 {
			block = block[:min(len(block), len(sum)-offset)]
			if teeth&1 == 1 {
				floats.AddScaled(sum[offset:offset+len(block)], c.weight, block)
				offset += span
			}
			if teeth == 1 {
				break
			}
			block, span = v.doubled(block, span), 2*span
		}
	}
}

// doubled returns block plus itself moved along by shift.
func (v *convolver) doubled(block []float64, shift int) []float64 {
	result := append(append(v.buffers[0][:0], block...), make([]float64, shift)...)
	floats.Add(result[shift:], block)
	v.buffers = [2][]float64{v.buffers[1], result}
	return result
}
