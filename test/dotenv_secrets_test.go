package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

const ordinaryDotenv = `DB_PASSWORD=Tr0ub4dor-horse
DB_PASS=q7Lm2Xv9Rt4Kp8Wn3Zb6Yc1Hd5Jf0Gs
SECRET_KEY_BASE=9f86d081884c7d659a2feaa0c55ad015a3bf
DATABASE_URL=postgres://u:hunter2pw@db/x
export SMTP_PWD="Summer2031"
STRIPE_SECRET_KEY=sk_test_51Hx8Qw3Er5Ty7Ui9Op1As
PORT=8080
`

func ordinarySecrets() []string {
	return words("Tr0ub4dor", "q7Lm2Xv9", "9f86d081", "hunter2pw", "Summer2031", "51Hx8Qw3")
}

func TestAScriptPrintsNoSecretOfADotenv(t *testing.T) {
	for name, c := range map[string]struct{ file, comment string }{
		"at the root":    {".env", ""},
		"in a subfolder": {"api/.env", ""},
		"by any name":    {"deploy/prod.env", ""},
		"in Latin-1":     {".env", "# caf\xe9\n"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Sh("git init -q; echo '*.env' >.gitignore")
			w.Write(c.file, c.comment+ordinaryDotenv)
			w.Write("show.sh", "cat "+c.file+"; cut -d= -f2 "+c.file)
			// The second run finds the files in the first one's snapshot.
			for range 2 {
				result := turn(w, words("--auto", "--jsonl", "go"), runs("bash show.sh"))
				e2e.Contains(t, heard(w, 1), "DB_PASS=[redacted]\n", "postgres://u:[redacted]@db/x", "PORT=8080")
				e2e.Lacks(t, result.Stdout+lastBody(w)+w.Sh("cat ~/.z0gcode/projects/*/chats/*.jsonl"), append(ordinarySecrets(), "skipped")...)
			}
		})
	}
}

func TestASecretThatACommandJustMadeIsRedacted(t *testing.T) {
	w := newWorld(t)
	w.Write("setup.sh", `secret=$(printf 'a1b2%.0s' 1 2 3 4); echo "APP_SECRET=$secret" >.env`)
	w.Write("show.sh", "cut -d= -f2 .env")
	turn(w, words("--auto", "go"), runs("bash setup.sh"), runs("bash show.sh"))
	equal(t, heard(w, 2), "[redacted]\n")
}

func TestAssignmentsFromElsewhereAreRedactedInACommandsOutput(t *testing.T) {
	w := newWorld(t)
	w.Write("vault", ordinaryDotenv)
	w.Write("job.sh", "sleep 0.3; cat vault")
	result := turn(w, words("--auto", "--jsonl", "go"), runs("grep -Hn . vault"),
		router.Use("run_bash", router.Args{"command": "bash job.sh", "background": true}), router.Use("bash_job", router.Args{"id": 1, "wait": 20}))
	e2e.Contains(t, heard(w, 1), "vault:1:DB_PASSWORD=[redacted]\n", "PORT=8080")
	e2e.Lacks(t, result.Stdout+lastBody(w), ordinarySecrets()...)
}

func TestAnAllowedSecretFileIsRedactedAndSoIsItsShare(t *testing.T) {
	w := newWorld(t)
	w.Install("plugins/onchain/cmd/z0g-plugin-onchain")
	w.Write("api/.env", ordinaryDotenv+"ADMIN_PASSWORD=letmein\n")
	w.Write("other.env", "ROOT_PASSWORD=swordfish\n")
	turn(w, words("--allow", "read:api/.env", "--attach", "other.env", "go"), reads("api/.env"))
	shared := w.Run("share", "--dry-run", "--json").Exits(0).Says("ADMIN_PASSWORD=[redacted]", "PORT=8080").Stdout
	e2e.Lacks(t, shared+lastBody(w), append(ordinarySecrets(), "letmein", "swordfish")...)
}

func TestOrdinaryValuesAreHiddenOnlyWhereTheyAreAssigned(t *testing.T) {
	w := newWorld(t)
	values := words("postgres", "password", "changeme", "password123", "dev-secret", "localStorage", "createdAt")
	var dotenv, source strings.Builder
	for _, value := range values {
		dotenv.WriteString("A_PASSWORD=" + value + "\nURL=db://u:" + value + "@db\n")
		source.WriteString("connect(password=" + value + `, driver="` + value + "\")\n")
	}
	const plain = "USE_KEY=true\nTOKEN_URL=https://id.example/v2a/token\nPASSWORD_MIN_LENGTH=12\n"
	w.Write(".env", dotenv.String()+plain)
	w.Write("app.py", source.String())
	w.Write("compose.yml", dotenv.String())
	w.Write("show.sh", "cat .env")
	turn(w, words("--auto", "go"), runs("bash show.sh"), runs("cat app.py"), reads("compose.yml"))
	equal(t, heard(w, 1), strings.Repeat("A_PASSWORD=[redacted]\nURL=db://u:[redacted]@db\n", len(values))+plain)
	equal(t, heard(w, 2), source.String())
	equal(t, heard(w, 3), dotenv.String())
}

func TestAHiddenPasswordIsNotWrittenOver(t *testing.T) {
	w := newWorld(t)
	const text = "DB_PASSWORD=abc\nPORT=1\n"
	w.Write("run.sh", text)
	turn(w, words("go"), runs("cat run.sh"), reads("run.sh"), writes("run.sh", "DB_PASSWORD=[redacted]\nPORT=2\n"))
	w.Has("run.sh", text)
}

func TestASearchThatMayOpenDotenvHidesItsPlainPassword(t *testing.T) {
	w := newWorld(t)
	w.Write(".env", "DB_PASSWORD=swordfish\n")
	w.Write("compose.yml", "- DB_PASSWORD=postgres\n")
	turn(w, words("--allow", "read:.env", "go"), router.Use("search_files", router.Args{"query": "PASSWORD"}))
	e2e.Contains(t, toolResults(w)[0], ".env:1: DB_PASSWORD=[redacted]", "DB_PASSWORD=postgres")
}
