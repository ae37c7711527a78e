package place

import (
	"os"
	"path/filepath"
	"strings"
)

// Temporary returns the system's temporary folders.
func Temporary() []string {
	return AllReal(os.TempDir(), "/tmp", "/var/tmp")
}

// Credentials returns the real paths in which a user's keys and tokens are kept.
func Credentials(home string) []string {
	paths := []string{os.Getenv("GNUPGHOME"), os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), os.Getenv("GOOGLE_APPLICATION_CREDENTIALS")}
	if home == "" {
		return AllReal(paths...)
	}
	for name := range strings.FieldsSeq(`.ssh .aws .gnupg .azure .kube .docker/config.json .netrc
		.git-credentials .pypirc .pgpass .vault-token .password-store .z0gcode .ethereum/keystore
		.foundry/keystores .cargo/credentials .cargo/credentials.toml .gem/credentials
		.terraform.d/credentials.tfrc.json .config/gh .config/gcloud .config/op .config/git/credentials
		.config/solana .config/google-chrome .config/chromium .mozilla .local/share/keyrings
		.codex/auth.json .claude/.credentials.json .bash_history .zsh_history
		Library/Keychains Library/Cookies`) {
		paths = append(paths, filepath.Join(home, name))
	}
	return AllReal(paths...)
}

// Cache is a folder that a build tool fills by itself.
type Cache struct {
	Path    string
	Program string
}

// Caches returns the usual dependency and build caches. None holds programs on the PATH.
func Caches(home string) []Cache {
	if home == "" {
		return nil
	}
	folder := func(variable, usual string) string {
		if value, _, _ := strings.Cut(os.Getenv(variable), ":"); filepath.IsAbs(value) {
			return value
		}
		return usual
	}
	cache := folder("XDG_CACHE_HOME", filepath.Join(home, userCache))
	goPath := folder("GOPATH", home+"/go")
	cargo := folder("CARGO_HOME", home+"/.cargo")
	gradle := folder("GRADLE_USER_HOME", home+"/.gradle")
	return []Cache{
		{folder("GOCACHE", cache+"/go-build"), "go"},
		{goPath + "/pkg", "go"},
		{folder("GOMODCACHE", goPath+"/pkg/mod"), "go"},
		{cache + "/golangci-lint", "golangci-lint"},
		{cache + "/staticcheck", "staticcheck"},
		{folder("npm_config_cache", home+"/.npm"), "npm"},
		{cache + "/node-gyp", "npm"},
		{cache + "/node", "corepack"},
		{cache + "/yarn", "yarn"},
		{home + "/.yarn/berry", "yarn"},
		{cache + "/pnpm", "pnpm"},
		{home + "/.local/share/pnpm/store", "pnpm"},
		{home + "/.bun/install/cache", "bun"},
		{cache + "/deno", "deno"},
		{folder("PIP_CACHE_DIR", cache+"/pip"), "pip"},
		{folder("UV_CACHE_DIR", cache+"/uv"), "uv"},
		{cache + "/pypoetry", "poetry"},
		{cargo + "/registry", "cargo"},
		{cargo + "/git", "cargo"},
		{home + "/.m2/repository", "mvn"},
		{gradle + "/caches", "gradle"},
		{gradle + "/daemon", "gradle"},
		{gradle + "/native", "gradle"},
		{gradle + "/wrapper", "gradle"},
		{home + "/.nuget/packages", "dotnet"},
		{cache + "/composer", "composer"},
		{cache + "/ccache", "ccache"},
		{cache + "/zig", "zig"},
		{home + "/.foundry/cache", "forge"},
	}
}
