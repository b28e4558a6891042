package store

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // These three register their formats.
	_ "image/png"
	"path/filepath"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"
)

// PictureExtensions lists the kinds of file that [ReadPicture] takes.
var PictureExtensions = []string{".png", ".jpg", ".jpeg", ".webp"}

const (
	maxPicturePixels = 8192 * 8192
	// pictureSide is the longest side at which a picture is kept: about that of a map in the window.
	pictureSide = 1600
)

// ReadPicture returns an image of a map, opaque and no larger than the window needs.
func ReadPicture(path string) (image.Image, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	name := filepath.Base(path)
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, fmt.Errorf("%s is not a PNG, JPEG or WebP picture", name)
	}
	if size.Width > maxPicturePixels/size.Height {
		return nil, fmt.Errorf("%s is %d × %d pixels, and the limit is as many as 8192 × 8192; save it smaller", name, size.Width, size.Height)
	}
	whole, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	longest := max(size.Width, size.Height, pictureSide)
	kept := image.NewRGBA(image.Rect(0, 0, max(1, size.Width*pictureSide/longest), max(1, size.Height*pictureSide/longest)))
	draw.Draw(kept, kept.Rect, image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(kept, kept.Rect, whole, whole.Bounds(), draw.Over, nil)
	return kept, nil
}
