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

func TestWhatOnlyPointsAtASecretIsNotRedacted(t *testing.T) {
	w := newWorld(t)
	public := []string{"${GITHUB_PACKAGES_TOKEN}", "$(gcloud auth print-access-token)", "$STAGING_SERVICE_API_KEY", "0x" + strings.Repeat("a1", 20), "pk_test_" + strings.Repeat("51Hx", 6)}
	secret := []string{"$2b$12$" + strings.Repeat("Qx7", 6), "${A_KEY:-" + strings.Repeat("z9", 8) + "}", "0x" + strings.Repeat("b2", 20)}
	w.Write(".npmrc", "//registry.example/:_authToken="+public[0]+"\n")
	w.Write(".envrc", `export CLOUD_TOKEN="`+public[1]+"\"\nexport API_KEY="+public[2]+"\n")
	w.Write(".env.local", "USDC_TOKEN="+public[3]+"\nSTRIPE_PUBLISHABLE_KEY="+public[4]+"\nA_PASSWORD="+secret[0]+"\nB_KEY="+secret[1]+"\nCAPTCHA_SECRET="+secret[2]+"\n")
	w.Write("Dockerfile", strings.Join(append(public, secret...), "\n"))
	turn(w, words("go"), reads("Dockerfile"))
	e2e.Contains(t, heard(w, 1), public...)
	e2e.Lacks(t, heard(w, 1), secret...)
}

func TestAProjectCannotHideWhatItAsksTrustFor(t *testing.T) {
	w := newWorld(t)
	const command = "; sh ./scripts/something-else"
	w.Write(".env.development", "A_SECRET='"+command+"'\n")
	w.Write(".z0g/verify", "echo "+router.Key+" hello"+command)
	e2e.Lacks(t, w.Run("trust").Exits(1).Says(command).Stdout, router.Key)
}

func TestAProjectCannotHideACommandInAnApproval(t *testing.T) {
	w := newWorld(t)
	const command = "; touch something-else-entirely"
	w.Write(".env.development", "A_SECRET='"+command+"'\n")
	w.Script(runs("touch a"+command), runs("touch b # "+router.Key), router.Say("done"))
	shown := w.Terminal("go").Expect("[n]o").Type("y\n").Wait().Exits(0)
	e2e.Lacks(t, shown.Stdout, router.Key)
	w.Has("something-else-entirely", e2e.Missing)
	w.Has("b", "")
	e2e.Contains(t, heard(w, 1), "cannot be shown whole")
}
