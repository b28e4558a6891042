package grid

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// xmlPart is a part of a workbook that is being edited in place. What no patch covers keeps its bytes.
type xmlPart struct {
	original []byte
	text     decoded
	root     *element
	patches  []patch
}

// element is an XML element, and where it is in the text. The Space of a name is its prefix.
type element struct {
	xml.StartElement
	outer, inner span // with and without its tags
	children     []*element
}

func parsePart(data []byte) (*xmlPart, error) {
	text, err := decode(data, "")
	if err != nil {
		return nil, errors.New("a part of it is not text")
	}
	d := newDecoder(strings.NewReader(text.string))
	document := &element{}
	open := []*element{document}
	for {
		start := int(d.InputOffset())
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 1 && len(document.children) > 0 {
			return &xmlPart{original: data, text: text, root: document.children[0]}, nil
		}
		if err != nil {
			return nil, err
		}
		end, current := int(d.InputOffset()), open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			child := &element{StartElement: token, outer: span{start: start}, inner: span{start: end}}
			current.children = append(current.children, child)
			open = append(open, child)
		case xml.EndElement:
			if current.Name != token.Name {
				return nil, errors.New("its tags do not match")
			}
			current.inner.end, current.outer.end = start, end
			open = open[:len(open)-1]
		}
	}
}

func (e *element) attribute(name string) string { return attribute(e.StartElement, name) }

// child returns the first child with that name, or nil.
func (e *element) child(name string) *element {
	for _, child := range e.children {
		if child.Name.Local == name {
			return child
		}
	}
	return nil
}

// find returns the outermost elements within e that have one of the names.
func (e *element) find(names ...string) []*element {
	var found []*element
	for _, child := range e.children {
		if slices.Contains(names, child.Name.Local) {
			found = append(found, child)
		} else {
			found = append(found, child.find(names...)...)
		}
	}
	return found
}

// selfClosing reports whether the element is written as <name/>.
func (e *element) selfClosing() bool { return e.inner.end == e.outer.end }

// tag writes a new element in the same namespace as e. The content is XML.
func (e *element) tag(name, content string, attributes ...xml.Attr) string {
	name = qualified(xml.Name{Space: e.Name.Space, Local: name})
	return "<" + name + attributeList(attributes) + ">" + content + "</" + name + ">"
}

func qualified(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func attributeList(attributes []xml.Attr) string {
	var list strings.Builder
	for _, a := range attributes {
		list.WriteString(" " + qualified(a.Name) + `="` + escapeXML(a.Value) + `"`)
	}
	return list.String()
}

func escapeXML(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // A Builder takes anything.
	return out.String()
}

// withAttribute returns the attributes with one of them set or, for an empty value, taken out.
func withAttribute(attributes []xml.Attr, name, value string) []xml.Attr {
	key := xml.Name{Local: name}
	others := slices.DeleteFunc(slices.Clone(attributes), func(a xml.Attr) bool { return a.Name == key })
	if value == "" {
		return others
	}
	return append(others, xml.Attr{Name: key, Value: value})
}

// source returns the XML in a span.
func (p *xmlPart) source(at span) string { return p.text.string[at.start:at.end] }

// textOf returns the text in an element that has no children.
func (p *xmlPart) textOf(e *element) (text string) {
	_ = xml.Unmarshal([]byte(p.source(e.outer)), &text) // It has been parsed once.
	return text
}

func (p *xmlPart) replace(e *element, with string) {
	p.patches = append(p.patches, patch{e.outer, with})
}

func (p *xmlPart) insert(offset int, text string) {
	if text != "" {
		p.patches = append(p.patches, patch{span{offset, offset}, text})
	}
}

// appendTo adds XML at the end of an element. It may be called once for each.
func (p *xmlPart) appendTo(e *element, content string) {
	switch {
	case content == "":
	case e.selfClosing():
		p.replace(e, e.tag(e.Name.Local, content, e.Attr...))
	default:
		p.insert(e.inner.end, content)
	}
}

// setAttribute writes an element's opening tag again, with one attribute set.
func (p *xmlPart) setAttribute(e *element, name, value string) {
	end := ">"
	if e.selfClosing() {
		end = "/>"
	}
	tag := "<" + qualified(e.Name) + attributeList(withAttribute(e.Attr, name, value)) + end
	p.patches = append(p.patches, patch{span{e.outer.start, e.inner.start}, tag})
}
