package engine

// Redact returns text without the secrets that this run knows, for what a front end echoes or stores itself.
func (e *Engine) Redact(text string) string { return e.redactor.Text(text) }
