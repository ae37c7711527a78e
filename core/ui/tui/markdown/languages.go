package markdown

type language struct {
	// keywords has a space on each side of every word.
	keywords                       string
	comment, blockOpen, blockClose string
	// quotes end on their line, and longQuotes may not.
	quotes     string
	longQuotes []string
	// keys colours the names in a data format.
	keys, anyCase, diff bool
}

const (
	control = " if else for while do switch case default break continue return true false "
	objects = control + "class interface enum extends implements new this super null try catch finally throw import public private protected static abstract void "
)

func languageOf(name string) language {
	braces := func(keywords string, longQuotes ...string) language {
		return language{keywords: keywords, comment: "//", blockOpen: "/*", blockClose: "*/", quotes: `"'`, longQuotes: longQuotes}
	}
	script := func(keywords string, longQuotes ...string) language {
		return language{keywords: keywords, comment: "#", quotes: `"'`, longQuotes: longQuotes}
	}
	switch name {
	case "go", "golang":
		return braces(control+"package import func var const type struct interface map chan go defer select range goto fallthrough nil iota ", "`")
	case "js", "jsx", "mjs", "cjs", "javascript", "ts", "tsx", "typescript":
		return braces(objects+"function const let var async await export from of in as typeof instanceof type readonly yield delete undefined declare namespace keyof satisfies ", "`")
	case "sol", "solidity":
		return braces(objects + "pragma solidity contract library is function modifier event emit error revert constructor mapping struct using returns memory storage calldata " +
			"external internal view pure payable virtual override constant immutable indexed unchecked assembly address bool string bytes bytes32 uint uint8 uint256 int256 ")
	case "rs", "rust":
		rust := braces(control + "fn let mut const static struct enum impl trait pub use mod crate self Self match loop in as ref move async await dyn where type unsafe extern ")
		// A single quote is most often a lifetime.
		rust.quotes = `"`
		return rust
	case "c", "h", "cc", "cpp", "c++", "hpp", "objc":
		return braces(objects + "include define typedef struct union const int char long short float double unsigned bool auto sizeof extern inline namespace using template typename nullptr NULL ")
	case "java", "kt", "kotlin", "cs", "csharp", "c#", "swift", "scala", "dart", "php", "zig", "proto", "protobuf":
		return braces(objects+"package namespace using final const var val let fun func fn def function struct override async await throws in is when guard int long double bool boolean string nil message ", `"""`)
	case "css", "scss", "less":
		return language{blockOpen: "/*", blockClose: "*/", quotes: `"'`, keys: true, keywords: " important media import "}
	case "py", "python", "python3":
		return script(" def class return if elif else for while in not and or is import from as with try except finally raise pass break continue lambda yield async await match case global assert del None True False ", `"""`, `'''`)
	case "rb", "ruby", "ex", "elixir", "perl", "r":
		return script(control + "def defmodule class module end elsif unless begin rescue ensure when then yield require self nil my sub function ")
	case "sh", "bash", "zsh", "fish", "shell", "console", "make", "makefile":
		return script(" if then elif else fi for in while until do done case esac function return export local set cd echo source exit sudo ")
	case "dockerfile", "docker":
		return script(" FROM AS RUN COPY ADD WORKDIR ENV ARG EXPOSE CMD ENTRYPOINT USER VOLUME LABEL ")
	case "json", "jsonc", "json5", "jsonl":
		return language{keywords: " true false null ", comment: "//", quotes: `"`, keys: true}
	case "yaml", "yml", "toml", "ini", "env", "hcl", "tf":
		return language{keywords: " true false null ", comment: "#", quotes: `"'`, keys: true}
	case "sql":
		return language{comment: "--", blockOpen: "/*", blockClose: "*/", quotes: `'"`, anyCase: true,
			keywords: " select from where insert into values update set delete create alter drop table index join left inner on group order by having limit as and or not null in is primary key references with distinct union case when then end "}
	case "lua":
		return language{comment: "--", quotes: `"'`, keywords: control + "function local end then elseif nil and or not in repeat until "}
	case "html", "xml", "svg", "vue", "svelte":
		return language{blockOpen: "<!--", blockClose: "-->", quotes: `"`, keywords: " html head body div span script style link meta button input form img ul li template "}
	case "diff", "patch":
		return language{diff: true}
	}
	return language{}
}
