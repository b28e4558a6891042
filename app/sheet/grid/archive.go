package grid

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// archive is the zip file that holds a workbook's parts.
type archive struct {
	*zip.Reader
	parts map[string]*zip.File // by partKey
	// streamed holds the parts that were read on opening. Each is given out
	// once, so that the work cannot outgrow the unpacked size.
	streamed map[string]bool
}

// partKey is the same for every spelling of a part's name.
func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func openArchive(data []byte) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	a := &archive{Reader: reader, parts: map[string]*zip.File{}, streamed: map[string]bool{}}
	var unpacked uint64 // archive/zip refuses a part that outgrows its stated size.
	for _, part := range reader.File {
		if unpacked += min(part.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return nil, errUnpacksTooLarge
		}
		a.parts[partKey(part.Name)] = part
	}
	return a, nil
}

func (a *archive) open(name string) (io.ReadCloser, error) {
	part := a.parts[partKey(name)]
	if part == nil {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return part.Open()
}

// stream hands a part's XML to a function.
func (a *archive) stream(name string, use func(*xml.Decoder) error) error {
	if a.streamed[partKey(name)] {
		return fmt.Errorf("%s is used twice", name)
	}
	content, err := a.open(name)
	if err != nil {
		return err
	}
	a.streamed[partKey(name)] = true
	text := transform.NewReader(content, unicode.BOMOverride(encoding.Nop.NewDecoder()))
	return errors.Join(use(newDecoder(text)), content.Close())
}

// newDecoder reads XML that is in UTF-8 by now, though it may still declare the
// only other encoding that a workbook may use, which is UTF-16.
func newDecoder(text io.Reader) *xml.Decoder {
	d := xml.NewDecoder(text)
	d.CharsetReader = func(label string, text io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return text, nil
		}
		return nil, &Error{Fault: OtherFormat, Text: fmt.Sprintf(
			"the workbook is written in %s, not in Unicode; open it in a spreadsheet program and save it again", label)}
	}
	return d
}

func into[T any](value *T) func(*xml.Decoder) error {
	return func(d *xml.Decoder) error { return d.Decode(value) }
}

// link leads from one part to another.
type link struct {
	id   string
	kind string // "worksheet", "styles"
	part string
}

// linksPart names the part that lists another's links. The archive's own name is "".
func linksPart(from string) string {
	folder, name := path.Split(from)
	return folder + "_rels/" + name + ".rels"
}

// links lists a part's links, if it has any.
func (a *archive) links(from string) ([]link, error) {
	var index struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := a.stream(linksPart(from), into(&index)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var links []link
	for _, l := range index.Links {
		part, absolute := strings.CutPrefix(l.Target, "/")
		if !absolute {
			part = path.Join(path.Dir(from), part)
		}
		links = append(links, link{l.ID, path.Base(l.Type), part})
	}
	return links, nil
}

// copyWith returns the archive with some parts replaced, by partKey. A part
// whose new content is nil is left out. All others are copied without being unpacked.
func (a *archive) copyWith(replaced map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, part := range a.File {
		var err error
		if content, isReplaced := replaced[partKey(part.Name)]; !isReplaced {
			err = writer.Copy(part)
		} else if content != nil {
			err = replacePart(writer, part.FileHeader, content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.SetComment(a.Comment), writer.Close())
	return out.Bytes(), err
}

func replacePart(writer *zip.Writer, old zip.FileHeader, content []byte) error {
	part, err := writer.CreateHeader(&zip.FileHeader{Name: old.Name, Method: zip.Deflate, Modified: old.Modified})
	if err == nil {
		_, err = part.Write(content)
	}
	return err
}

// checkSize refuses a workbook with too many values by counting their tags, which is far quicker than parsing them.
func (a *archive) checkSize() error {
	const leastCellSize = len("<c><v>1</v></c>")
	var sheets []*zip.File
	size := uint64(0)
	for _, part := range a.File {
		if strings.Contains(partKey(part.Name), "worksheets/") {
			sheets, size = append(sheets, part), size+part.UncompressedSize64
		}
	}
	values, chunk := 0, make([]byte, 1<<16)
	for i := 0; i < len(sheets) && size > uint64(maxCells*leastCellSize); i++ {
		content, err := sheets[i].Open()
		for err == nil && values <= maxCells {
			var n int
			n, err = content.Read(chunk)
			// A tag that is cut in two is missed here, and counted when it is parsed.
			values += bytes.Count(chunk[:n], []byte("</v>")) + bytes.Count(chunk[:n], []byte("</is>"))
		}
	}
	if values > maxCells {
		return errTooManyCells
	}
	return nil
}
