package cli

import "context"

// interactive is z0g with no task.
func (a *app) interactive(ctx context.Context) error { return a.classic(ctx) }
