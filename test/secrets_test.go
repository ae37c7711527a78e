package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestValuesOfSeveralLinesAreRedactedHoweverTheyAreWritten(t *testing.T) {
	first, second := strings.Repeat("MIIEvQ/+", 8), strings.Repeat("ggSjAgEA", 4)+"=="
	key := "-----BEGIN PRIVATE KEY-----\n" + first + "\n" + second + "\n-----END PRIVATE KEY-----"
	escaped := strings.ReplaceAll(key, "\n", `\n`)
	for name, c := range map[string]struct{ file, text string }{
		"double quotes":      {".env", `SIGNING_KEY="` + key + "\"\n"},
		"single, with CRLF":  {".env", strings.ReplaceAll("export SIGNING_KEY='"+key+"\n' # mine\n", "\n", "\r\n")},
		"backquotes":         {".env", "APP_SECRET=`" + first + "\n" + second + "`\n"},
		"no quotes":          {".env", "TLS_PEM=" + key + "\n"},
		"escaped":            {".env", `SIGNING_KEY="` + escaped + "\"\n"},
		"inside JSON":        {".env", "ACCOUNT='{\n  \"private_key\": \"" + escaped + "\"\n}'\n"},
		"another .env":       {".env.local", `SIGNING_KEY="` + key + "\"\n"},
		"a registry's token": {".npmrc", "//registry.example/:_authToken=" + first + "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Write(c.file, c.text+"PORT=8080\n")
			w.Write("show.sh", "cat "+c.file+"; cat -n "+c.file+`; printf '%b' "$(cat `+c.file+`)"`)
			result := turn(w, words("--auto", "--jsonl", "go"), runs("bash show.sh"))
			e2e.Contains(t, heard(w, 1), "[redacted]", "PORT=8080")
			e2e.Lacks(t, result.Stdout+lastBody(w)+w.Read(chatLogs(w)[0]), first[:16], second[:16])
		})
	}
}

func TestSavingAKeyKeepsAValueOfSeveralLines(t *testing.T) {
	w := newWorld(t)
	const other = "NOTE=\"first\nZOG_API_KEY=only a line of the note\n\"\n"
	w.Write(w.State+"/.env", other+"ZOG_API_KEY=sk-old\n")
	w.Script(router.Say("ok"))
	cmd := w.Command("login")
	cmd.Stdin = strings.NewReader(router.Key)
	w.Finish(cmd).Exits(0)
	w.Has(w.State+"/.env", other+"ZOG_API_KEY="+router.Key+"\n")
}
