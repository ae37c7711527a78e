// Package builtin holds the tools that every z0g has: files, search, the shell,
// the plan, skills and questions.
package builtin
