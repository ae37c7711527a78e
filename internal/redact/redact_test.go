package redact

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestKnownValuesGoInEverySpelling(t *testing.T) {
	var r Redactor
	key := strings.Repeat("aB", 32)
	r.Add("0x"+key, "short", "postgres", "")
	got := r.Text("0x" + key + " " + strings.ToLower(key) + " short postgres")
	if want := "[redacted] [redacted] short postgres"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestManyValuesAreFoundAtEveryOffsetOfALongText(t *testing.T) {
	var r Redactor
	values := strings.Fields("k-345678 l-3456789 m-34567890 n-345678901 o-3456789012 p-34567890123")
	r.Add(values...)
	for _, value := range values {
		for offset := range 2 * stride {
			before := strings.Repeat(" ", 2000+offset)
			if got := r.Text(before + value); got != before+Marker {
				t.Errorf("%s at %d gave %q", value, offset, strings.TrimSpace(got))
			}
		}
	}
}

func TestScan(t *testing.T) {
	hex := strings.Repeat("1f", 32)
	for text, want := range map[string]string{
		"key sk-" + hex + ".":                                "key [redacted].",
		"PRIVATE_KEY=0x" + hex:                               "PRIVATE_KEY=[redacted]",
		"postgres://app:hunter22@db/x":                       "postgres://app:[redacted]@db/x",
		`{"apiKey": "abcdefghijklmnop"}`:                     `{"apiKey": "[redacted]"}`,
		"a\n-----BEGIN RSA PRIVATE KEY-----\nMII cut":        "a\n[redacted]",
		`{"x-api-key": "abcdefghijklmnop"}`:                  `{"x-api-key": "[redacted]"}`,
		"  password: Tr0ub4dor-horse":                        "  password: [redacted]",
		"root 0x" + hex:                                      "root 0x" + hex,
		`"İ\nsk-` + hex + ` task-` + hex:                     `"İ\n[redacted] task-` + hex,
		"Wallet is " + hex + ", Bearer " + hex:               "Wallet is [redacted], Bearer [redacted]",
		"t eyJabcdefghijk.abcdefghijk.abcdefghijk x":         "t [redacted] x",
		"mnemonic: " + strings.Repeat("word ", 11) + "word.": "mnemonic: [redacted].",
		"A_PWD=12345678 API_TOKEN='12345678'":                "A_PWD=[redacted] API_TOKEN='[redacted]'",
		"token := lexer.NextToken()":                         "token := lexer.NextToken()",
	} {
		got, kinds := Scan(text)
		if got != want || (len(kinds) > 0) != (text != want) {
			t.Errorf("Scan(%q) = %q, %v; want %q", text, got, kinds, want)
		}
	}
}

func BenchmarkScan10MB(b *testing.B) {
	const page = "// See https://example.com/a for who may ask-for a private key: me@example.com.\n"
	filler := strings.Repeat("\tif err := run(ctx, args); err != nil {\n\t\treturn err\n\t}\n", 16)
	unit := page + filler + "token := lexer.NextToken()\n"
	text := strings.Repeat(unit, 10<<20/len(unit)) + "sk-" + strings.Repeat("a", 30)
	for b.Loop() {
		if _, kinds := Scan(text); len(kinds) != 1 {
			b.Fatal(kinds)
		}
	}
}

func FuzzAKeyIsHiddenWhateverIsRoundIt(f *testing.F) {
	f.Add("TOKEN='İ\\n-----BEGIN PRIVATE KEY-----\n", "://a:b@ bearer eyJ")
	f.Fuzz(func(t *testing.T, before, after string) {
		const body = "Zq81Zq81Zq81Zq81Zq81Zq81"
		if strings.Contains(before+after, "Zq81") {
			return
		}
		text := before + " ghp_" + body + body + " " + after
		var r Redactor
		r.Add(before + "\n" + body + "\n" + after)
		if scanned, _ := Scan(text); strings.Contains(scanned, body) || strings.Count(before, "n")+strings.Count(before, "\n") < 400 && strings.Contains(r.Text(text), body) {
			t.Fatalf("got %q and %q", scanned, r.Text(text))
		}
	})
}

// Each text has its secrets between « and ».
func TestPrinted(t *testing.T) {
	for _, marked := range []string{
		"DB_PASSWORD=«postgres»\r\nexport A_PASS='«two words»' # mine\n+B_PWD=\"«x»\"",
		"api/.env:3:SECRET_KEY_BASE=«9f86d081884c» PASSWORD_ADMIN=«hunter22»",
		`["API_TOKEN=«abc»", "x\nAPIKEY=«a;b&c»\nJWT_KEY=\"«abcd»\""]`,
		"PGPASSWORD=«abc» psql; AWS_SECRET_ACCESS_KEY=«/K7MDENG/bPxRfiCYEXAMPLEKEY»",
		"SEED_PHRASE=«one two three»\nSLACK_WEBHOOK_URL=«https://hooks.example/T0A1/x9Yz»",
		"redis://:«p@ss»@db:6379/0 amqp://guest:«guest»@mq http://host:80/a@b",
		"Server=db;Password=«Tr0ub4dor»;Pool=1 /x?access_token=«a1b2c3d4e5»&page=2",
		`aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG» SECRET_KEY = "«django-x8$a)k2»"`,
		"PASS=12 FAIL=0 -DUSE_KEY=ON TOKEN_TTL=86400000 PWD=/home/a1b KEY_FILE=k8s/tls SSL_KEY=./k8s/tls MAX_TOKENS=40960000",
		`A_KEY=$A_KEY B_KEY="${B:-none}" C_KEY=$(cat k) D_KEY=${{ secrets.D }} E_KEY=<yours> F_KEY= G_KEY=[redacted] H_KEY="$1"`,
		`f(API_KEY=settings.API_KEY, A_TOKEN=os.getenv("T"), password=password, key=md5sum1a, token=b64encode(x))`,
		`STORAGE_KEY='todos-v1' PRIMARY_KEY="id" MAX_TOKEN=4096 KEY_PREFIX="myapp_cache" MONKEY=banana CAPITAL_KEY=paris CACHE_BYPASS=always`,
		"token = data.oauth2token\n" + `eos_token="<|endoftext|>" CACHE_KEY=deps-$(sha256sum go.sum) A_KEY=e2e-20260101 SECRET_KEY=your-secret-key-here`,
		"APP_KEY=«base64:q7Lm2Xv9Rt4K=» A_TOKEN=«3f2b8c1e-77aa-4d10-9c3e-0b1f6a2d9e54» REDIS_AUTH=«hunter22» SSHPASS=«tiger» A_PASSWORD=«your-password-here»",
		"http://localhost:3000?email=bob@example.com http://h#a:b@c http://[::1]:80?a@b db://u:«pw»@h?to=a@b db://u:«pa#s?s»@h",
		"db://app:«P@ssw0rd#2024x»@h/app db://u:«Xy@9fK?q2Lm8Zt»@h db://u:«1984#Orwell9z»@h db://u:«a@b#c»@h?to=a@b http://h:80#to=a@b",
		"REDIS_AUTH=«tiger» BASIC_AUTH=«admin:Winter2026!» A_TOKEN=«Hunter2!Hunter» B_TOKEN=«qwhzkfjdmxnvbtyr» A_ACCESSKEY=«minio» ENCRYPTIONKEY=«blue»",
		`SESSION_KEY=«my-own-session-words-2026» USE_AUTH=basic BASE_TOKEN=USDC BOS_TOKEN="<|begin_of_text|>" SORT_KEY=created_at_descending`,
		`KEY=VALUE append(env, "PWD="+dir) HEX_PAT = "[0-9a-f]{1,4}"`,
		`"API_KEY=" + key + " x", "A_KEY="+key+"\n", "B_KEY=%s\n", db://u:${PW}@h db://u:%s@h db://{user}:{password}@h`,
		"if token == oauth2token {\nTOKEN = None\ntoken := next\nsecret: Uint8Array\ntoken = *p.current; token = lexer->current_token; token => token.kind",
	} {
		want := regexp.MustCompile(`«.*?»`).ReplaceAllString(marked, Marker)
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		if got := Printed(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if got, _ := Scan(text); got != want {
			t.Errorf("Scan gave %s\nwant      %s", got, want)
		}
	}
}

func TestOnlyDistinctValuesAreSecretEverywhere(t *testing.T) {
	for line, want := range map[string]string{
		"A_PASS=hunter22": "hunter22", "A_SALT=xKfjQpLmZrTw": "xKfjQpLmZrTw", "API_KEY_OPENAI=a1b2c3d4e5f6g7h8": "a1b2c3d4e5f6g7h8",
		"URL=db://u:p%40ss%21word@h": "p%40ss%21word p@ss!word", "A_SECRET=correct-horse-battery": "correct-horse-battery",
		"A_PASS=admin123": "", "A_PASS=12345678": "", "A_KEY=user_profile": "", "URL=db://u:my-db-password@h": "", "TOKEN_ENCODING=cl100k_base": "",
		"PASSWORD_HASHER=django.contrib.auth.hashers.BCrypt": "", "KEYCLOAK_REALM=a1b2c3d4e5f6g7h8": "", "TOKEN_PROGRAM_ID=TokenkegQfeZyiNwAJbN": "",
		"SECRET_KEY=your-secret-key-here": "", "PARTITION_KEY=customer_account_identifier": "", "ROUTING_KEY=orders-service-v2": "",
		"A_SECRET=CHANGE_ME_IN_PRODUCTION": "", "URL=db://u:your_database_password@h": "", "KEY_PREFIX=myapp_k8s_cache_prefix": "",
		"JWT_SECRET=my-real-jwt-secret-2026": "my-real-jwt-secret-2026", "A_PASS=hold-your-horses-right-here": "hold-your-horses-right-here",
		"A_AUTH=S3cure!Redis": "S3cure!Redis", "A_KEY=blue-tiger-river-moon": "blue-tiger-river-moon", "URL=db://u:P@ssw0rd#2024x@h": "P@ssw0rd#2024x P@ssw0rd#2024x",
		"A_SECRET=change-me-9f86d081884c":                         "change-me-9f86d081884c",
		"GOOGLE_APPLICATION_CREDENTIALS=service-account-key.json": "", "AUTH0_DOMAIN=dev-x8a9k2.us.auth0.com": "",
	} {
		name, value, _ := strings.Cut(line, "=")
		if got := strings.Join(SecretsOf(name, value), " "); got != want {
			t.Errorf("%s gave %q", line, got)
		}
	}
}

func TestGeneratedKeysAreSecretUnderAWeakName(t *testing.T) {
	const rounds = 2000
	missed := 0
	for i := range rounds {
		sum := sha256.Sum256(fmt.Append(nil, i))
		uuid := fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
		for _, key := range []string{fmt.Sprintf("%x", sum[:12]), uuid, base64.RawURLEncoding.EncodeToString(sum[:24]), base64.StdEncoding.EncodeToString(sum[:])} {
			if SecretsOf("A_TOKEN", key) == nil {
				missed++
				t.Log(key)
			}
		}
	}
	if missed > rounds/500 {
		t.Errorf("%d keys would be shown", missed)
	}
}

func TestOnlyMarkersThatRedactionMadeCountAsCopied(t *testing.T) {
	var r Redactor
	r.Printed("3:A_PASS='x'\nmask = '[redacted]'")
	for text, want := range map[string]string{"a\n A_PASS = \"[redacted]\"": `A_PASS = "[redacted]`, "mask = '[redacted]'": "", "A_PASS\n[redacted]": ""} {
		if got := r.Copied(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
	r.Add("Tr0ub4dor-horse")
	if r.Text("Tr0ub4dor-horse"); r.Copied("a\n[redacted]") == "" || r.Copied("MASKS = [\n  \"[redacted]\",\n]") != "" {
		t.Error("a secret on a line of its own must guard only such a line")
	}
	for i := range 2 * mostLeads {
		r.Printed(fmt.Sprintf("A%d_PASS=x", i))
	}
	if len(r.made) != mostLeads {
		t.Errorf("it remembers %d", len(r.made))
	}
}

// BenchmarkStep redacts a result of 48 KB.
func BenchmarkStep(b *testing.B) {
	const unit = "\tif err := run(ctx, args); err != nil {\n\t\treturn err\n\t}\n\tcount = len(args) // see https://example.com/a\n"
	text := strings.Repeat(unit, 48<<10/len(unit))
	for _, count := range []int{1, 30, 1000} {
		var r Redactor
		for i := range count {
			r.Add(fmt.Sprintf("%.12x-", sha256.Sum256(fmt.Append(nil, i))))
		}
		b.Run(fmt.Sprint("known=", count), func(b *testing.B) {
			for b.Loop() {
				r.Text(text)
			}
		})
	}
	b.Run("printed", func(b *testing.B) {
		for b.Loop() {
			Printed(text)
		}
	})
}

func FuzzAVariableIsHiddenWhateverIsRoundIt(f *testing.F) {
	f.Add(`A_KEY=" \ x://a:b@ token: '`, `B_PASS=\"`)
	f.Fuzz(func(t *testing.T, before, after string) {
		const value = "Zq81Zq81"
		if got := Printed(before + "\nDB_PASS=" + value + "\n" + after); strings.Contains(got, value) && !strings.Contains(before+after, value) {
			t.Fatalf("got %q", got)
		}
	})
}
