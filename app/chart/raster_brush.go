package chart

import (
	"encoding/binary"
	"image/color"
)

// runLength counts the bytes that equal the first, eight at a time where it can.
func runLength(bytes []uint8) int {
	eight, length := uint64(bytes[0])*0x0101010101010101, 1
	for length+8 <= len(bytes) && binary.LittleEndian.Uint64(bytes[length:]) == eight {
		length += 8
	}
	for length < len(bytes) && bytes[length] == bytes[0] {
		length++
	}
	return length
}

// brush is a colour with red and blue in one word, so that they blend together.
type brush struct{ redBlue, green, opacity uint32 }

func newBrush(c color.NRGBA) brush {
	return brush{redBlue: uint32(c.R) | uint32(c.B)<<16, green: uint32(c.G) << 8, opacity: uint32(c.A) * 259}
}

// sweep blends the colour into every pixel of row. Most are like the one before, and so is their blend.
func (b brush) sweep(row []uint8) {
	for len(row) >= 4 {
		old := binary.LittleEndian.Uint32(row)
		b.dab(row, 0xFF)
		blend := binary.LittleEndian.Uint32(row)
		oldPair, blendPair := uint64(old)<<32|uint64(old), uint64(blend)<<32|uint64(blend)
		for row = row[4:]; len(row) >= 8 && binary.LittleEndian.Uint64(row) == oldPair; row = row[8:] {
			binary.LittleEndian.PutUint64(row, blendPair)
		}
	}
}

// dab blends the colour into the first pixel of row.
func (b brush) dab(row []uint8, coverage uint8) {
	share := b.opacity * uint32(coverage) >> 16 // From 0 to 256.
	old := binary.LittleEndian.Uint32(row)
	redBlue := (b.redBlue*share + old&0xFF00FF*(256-share)) & 0xFF00FF00
	green := (b.green*share + old&0xFF00*(256-share)) & 0xFF0000
	binary.LittleEndian.PutUint32(row, (redBlue|green)>>8|0xFF000000)
}
