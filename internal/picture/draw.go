package main

import (
	"cmp"
	"fmt"
	"html"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// look is a terminal's colour scheme.
type look struct{ background, foreground, red, green string }

func dark() look  { return look{"#16141f", "#e4e2ec", "#f2777a", "#8fd19e"} }
func light() look { return look{"#ffffff", "#24292f", "#cf222e", "#1a7f37"} }

type shot struct {
	rows    []string
	columns int
	look    look
}

// A cell's size, and the window's margin, in pixels.
const cellWidth, cellHeight, margin = 9, 20, 18

func (l look) css(c color.Color) string {
	switch c {
	case nil:
		return l.foreground
	case ansi.Red:
		return l.red
	case ansi.Green:
		return l.green
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func (s shot) draw(out *strings.Builder) {
	cells := uv.NewScreenBuffer(s.columns, len(s.rows))
	uv.NewStyledString(strings.Join(s.rows, "\n")).Draw(cells, cells.Bounds())
	for y, line := range cells.Lines {
		for x, cell := range line {
			s.drawCell(out, cell, margin+x*cellWidth, margin+y*cellHeight)
		}
	}
}

// drawCell draws blocks and rules as a terminal does, with no gaps between cells.
func (s shot) drawCell(out *strings.Builder, cell uv.Cell, x, y int) {
	fill, style := s.look.css(cell.Style.Fg), ""
	for attr, css := range map[uint8]string{uv.AttrBold: "font-weight:bold;", uv.AttrFaint: "opacity:.58;", uv.AttrItalic: "font-style:italic;"} {
		if cell.Style.Attrs&attr != 0 {
			style += css
		}
	}
	box := func(left, top, width, height int) {
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s" style="%s"/>`, x+left, y+top, width, height, fill, style)
	}
	if cell.Style.Attrs&uv.AttrReverse != 0 {
		box(0, 0, cellWidth, cellHeight)
		fill = s.look.background
	}
	if cell.Style.Underline != uv.UnderlineNone {
		box(0, cellHeight-3, cellWidth, 1)
	}
	switch cell.Content {
	case "", " ":
	case "█":
		box(0, 0, cellWidth, cellHeight)
	case "▀":
		box(0, 0, cellWidth, cellHeight/2)
	case "▄":
		box(0, cellHeight/2, cellWidth, cellHeight/2)
	case "─":
		box(0, cellHeight/2, cellWidth, 1)
	case "╭", "╰":
		end := map[string]int{"╭": cellHeight, "╰": 0}[cell.Content]
		fmt.Fprintf(out, `<path transform="translate(%d %d)" d="M9 10.5Q4.5 10.5 4.5 %dV%d" fill="none" stroke="%s"/>`, x, y, 6+end/2, end, fill)
	case "│":
		box(cellWidth/2, 0, 1, cellHeight)
	default:
		fmt.Fprintf(out, `<text x="%d" y="%d" fill="%s" style="%s">%s</text>`, x, y+15, fill, style, html.EscapeString(cell.Content))
	}
}

// photograph writes a PNG of shots in rows.
func photograph(path string, scale int, grid ...[]shot) error {
	var page strings.Builder
	var width, height int
	for _, row := range grid {
		tall := 2 * margin
		for _, s := range row {
			tall = max(tall, 2*margin+len(s.rows)*cellHeight)
		}
		width = 0
		for _, s := range row {
			wide := 2*margin + s.columns*cellWidth
			fmt.Fprintf(&page, `<svg width="%d" height="%d" style="position:absolute;left:%dpx;top:%dpx;background:%s">`, wide, tall, width, height, s.look.background)
			s.draw(&page)
			page.WriteString("</svg>")
			width += wide
		}
		height += tall
	}
	dir, err := os.MkdirTemp("", "z0g-page-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "page.html")
	path, err = filepath.Abs(path)
	if err = cmp.Or(err, os.WriteFile(file, []byte(`<meta charset="utf-8"><body style="font:15px 'DejaVu Sans Mono',Menlo,monospace">`+page.String()), 0o600)); err != nil {
		return err
	}
	cmd := exec.Command("chromium", "--headless", "--no-sandbox", "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--hide-scrollbars", "--user-data-dir="+dir,
		fmt.Sprintf("--force-device-scale-factor=%d", scale), fmt.Sprintf("--window-size=%d,%d", width, height), "--screenshot="+path, "file://"+file)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("chromium: %w: %s", err, out)
	}
	return nil
}
