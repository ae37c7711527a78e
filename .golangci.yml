version: "2"
run:
  build-tags: [full, live]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nilerr, unconvert, usestdlibvars]
  settings:
    depguard:
      rules:
        plugins-stand-alone:
          files: ["${base-path}/plugins/**", "${base-path}/pluginapi/**"]
          deny:
            - pkg: github.com/z0g-dev/z0g/core
              desc: a bundled plugin may use only what a stranger's can
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
