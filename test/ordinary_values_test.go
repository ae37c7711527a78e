package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestOrdinaryKeysAreNotRedactedInACommandsOutput(t *testing.T) {
	w := newWorld(t)
	const source = `export const STORAGE_KEY='todos-v1'
PRIMARY_KEY="id"
MAX_TOKEN=4096
KEY_PREFIX="myapp_cache"
MONKEY=banana
eos_token="<|endoftext|>"
token = data.oauth2token
CACHE_KEY=deps-$(sha256sum go.sum)
http://localhost:3000?email=bob@example.com
SECRET_KEY=your-secret-key-here
`
	w.Write("c.js", source)
	w.Write("show.sh", "cat c.js")
	turn(w, words("--auto", "go"), runs("cat c.js"), runs("bash show.sh"))
	equal(t, heard(w, 1), source)
	equal(t, heard(w, 2), source)
}

func TestADotenvsPlaceholdersAndIdentifiersStayInSource(t *testing.T) {
	w := newWorld(t)
	const plain = "SECRET_KEY=your-secret-key-here\nPARTITION_KEY=customer_account_identifier\nROUTING_KEY=orders-service-v2\n"
	w.Write(".env", plain+"DB_PASSWORD=correct-horse-battery-staple\nJWT_SECRET=my-real-jwt-secret-2026\n")
	w.Write("notes", plain+"correct-horse-battery-staple my-real-jwt-secret-2026\n")
	turn(w, words("--auto", "go"), reads("notes"), edits("notes", "orders-service-v2", "orders-service-v3"))
	equal(t, heard(w, 1), plain+"[redacted] [redacted]\n")
	e2e.Contains(t, w.Read("notes"), "orders-service-v3")
}

func TestChosenPasswordsOfADotenvAreHiddenInALog(t *testing.T) {
	w := newWorld(t)
	w.Write(".env", "DATABASE_URL='postgres://app:P@ssw0rd#2024x@db/app'\nREDIS_AUTH=S3cure!Redis\nBOT_TOKEN=Hunter2!Hunter\nSESSION_KEY=blue-tiger-river-moon\n")
	w.Write("app.log", "postgres://app:P@ssw0rd#2024x@db/app S3cure!Redis Hunter2!Hunter blue-tiger-river-moon\n")
	turn(w, words("go"), reads("app.log"), runs("cat app.log"))
	for step := 1; step <= 2; step++ {
		equal(t, heard(w, step), "postgres://app:[redacted]@db/app [redacted] [redacted] [redacted]\n")
	}
}

// A rule for the file lets a search through it pass as a command that only reads, with no approval.
func TestASearchThroughAnAllowedSecretFileIsRedacted(t *testing.T) {
	w := newWorld(t)
	w.Write(".env", "ADMIN_PASSWORD=letmein\n")
	turn(w, words("--allow", "read:.env", "go"), runs("grep -r ADMIN ."))
	equal(t, heard(w, 1), "./.env:ADMIN_PASSWORD=[redacted]\n")
}

func TestARedactedValueIsNotWrittenBack(t *testing.T) {
	w := newWorld(t)
	const source = "const DB_PASSWORD='tiger'\nconnect(\"Tr0ub4dor-horse\")\n"
	w.Write(".env", "A_SECRET=Tr0ub4dor-horse\n")
	w.Write("c.js", source)
	turn(w, words("--auto", "go"), runs("cat -n c.js"),
		runs("cat > c.js <<'EOF'\nconst DB_PASSWORD='[redacted]'\nEOF"),
		writes("new.js", "let a\nconst DB_PASSWORD = \"[redacted]\"\n"),
		writes("new.js", "\tconnect('[redacted]')\n"),
		runs(`grep -cF "DB_PASSWORD='[redacted]'" c.js; ls`))
	for step := 2; step <= 4; step++ {
		e2e.Contains(t, heard(w, step), "stands for a secret", "cp or mv")
	}
	e2e.Contains(t, heard(w, 5), "0\nc.js\n")
	e2e.Lacks(t, heard(w, 5), "new.js")
	w.Has("c.js", source)
}

func TestSourceThatHoldsTheRedactedMarkerStaysWritable(t *testing.T) {
	w := newWorld(t)
	const doc, code = "It logs DB_PASSWORD=[redacted]", "const mask = '[redacted]'\n"
	w.Write("run.sh", "DB_PASSWORD=tiger\n")
	w.Write("doc.md", doc+"\n")
	turn(w, words("--auto", "go"), runs("cat run.sh"), writes("mask.js", code), reads("doc.md"),
		edits("doc.md", doc, doc+" instead."), writes("copy.sh", "DB_PASSWORD=[redacted]\n"))
	w.Has("mask.js", code)
	w.Has("doc.md", doc+" instead.\n")
	e2e.Contains(t, heard(w, 5), "stands for a secret")
}

func TestARedactedValueIsNotWrittenBackAfterAResume(t *testing.T) {
	w := newWorld(t)
	const source, doc = "const DB_PASSWORD='tiger'\n", "The log shows [redacted]"
	w.Write("c.js", source)
	w.Write("doc.md", doc+"\n")
	turn(w, words("--auto", "look"), runs("cat c.js"), reads("doc.md"))
	turn(w, words("--auto", "--continue", "go"), runs("echo \"const DB_PASSWORD='[redacted]'\" > c.js"),
		reads("doc.md"), edits("doc.md", doc, doc+" instead."))
	w.Has("c.js", source)
	w.Has("doc.md", doc+" instead.\n")
}
