// Package proctree makes sure that programs, and all that they start, end when they
// are told to and when z0g does, even if z0g is killed.
//
// A [Keeper] is for the many short commands of a chat. It adds no process to each, and
// finds strays by a variable in their environment. [Supervised] is for another agent,
// which need not pass that variable on, and puts its shells in groups of their own even
// where there is no /proc. It costs a process, which follows the tree by parentage.
package proctree
