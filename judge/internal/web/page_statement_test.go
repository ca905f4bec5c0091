package web

import (
	"strings"
	"testing"
)

func TestRenderStatement(t *testing.T) {
	for _, c := range []struct{ name, markdown, want string }{
		{"ranges are not struck through", "1~4 and ~~5~~", "<p>1~4 and ~~5~~</p>"},
		{"what looks like a tag stays, as text", "a<b and c>d", "<p>a&lt;b and c&gt;d</p>"},
		{"a block of HTML stays, as text", "<script>\nx\n</script>", "<p>&lt;script&gt;\nx\n&lt;/script&gt;</p>"},
		{"a script's address is dropped", "[a](javascript:x)", `<p><a href="">a</a></p>`},
		{"the title is left to the page", "# Title\n\n# Input", "<h1>Input</h1>"},
		{"any other first heading stays", "# Input", "<h1>Input</h1>"},
		{"a picture from elsewhere is a link", "![a map](https://example.com/a.png)", `<p><a href="https://example.com/a.png">a map</a></p>`},
		{"a picture with no words shows its address", "![](https://example.com/a.png)", `<p><a href="https://example.com/a.png">https://example.com/a.png</a></p>`},
		{"a picture that the statement holds is shown", "![a](data:image/png;base64,AA)", `<p><img src="data:image/png;base64,AA" alt="a"></p>`},
		{"a break in Japanese adds no space", "野球の\n審判", "<p>野球の審判</p>"},
		{"a table aligns with no style attribute", "| a |\n| -: |", "<table>\n<thead>\n<tr>\n<th align=\"right\">a</th>\n</tr>\n</thead>\n</table>"},
		{"no statement is no HTML", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			html, err := renderStatement(c.markdown, "Title")
			if got := strings.TrimSpace(string(html)); got != c.want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}
