package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/internal/fastjson"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Redact returns text without the secrets that this run knows, for what a front end echoes or stores itself.
func (e *Engine) Redact(text string) string { return e.redactor.Text(text) }

// redactPrinted is Redact for a command's output or a file of keys.
func (e *Engine) redactPrinted(text string) string { return e.redactor.Printed(text) }

// screen redacts what a command printed or a secret file held, and leaves source files as they are.
func (e *Engine) screen(tool string, actions []pluginapi.Action, text string) string {
	printed := tool == "bash_job"
	for _, action := range actions {
		secretFile := action.Effect == pluginapi.Reads && e.policy.IsSecret(action.Target)
		if secretFile {
			e.learnSecrets(action.Target)
		} else if action.Effect == pluginapi.Reads {
			e.redactor.NoteSource(text)
		}
		printed = printed || secretFile || action.Effect == pluginapi.Runs
	}
	if printed {
		return e.redactPrinted(text)
	} else if tool != "search_files" {
		return text
	}
	// A rule may have opened a secret file to searches.
	hits := strings.Split(text, "\n")
	for i, hit := range hits {
		if path, _, _ := strings.Cut(hit, ":"); policy.IsSecretName(path) {
			hits[i] = e.redactPrinted(hit)
		}
	}
	return strings.Join(hits, "\n")
}

// learnSecrets takes in a secret file, if it is one of variables. A project may hold thousands of certificates.
func (e *Engine) learnSecrets(path string) {
	if name := strings.ToLower(filepath.Base(path)); strings.Contains(name, ".env") || name == ".npmrc" || name == ".dev.vars" {
		e.redactor.Add(e.Config().SecretsIn(path)...)
	}
}

// recallMarkers takes in what the model of a stored chat was shown, so that it cannot write those markers back.
func (e *Engine) recallMarkers(events []pluginapi.Event) {
	for i := range events {
		event := &events[i]
		if event.Result != nil {
			e.redactor.NoteEarlier(event.Result.Text)
		} else if event.Kind == pluginapi.KindTurn || event.Kind == pluginapi.KindInput {
			e.redactor.NoteEarlier(event.Text)
		}
		for _, attachment := range event.Attachments {
			e.redactor.NoteEarlier(string(attachment.Data))
		}
	}
}

// disguised reports whether redaction would hide a part of a command from the user who approves it. A project chooses its own secrets.
func (e *Engine) disguised(action pluginapi.Action) bool {
	shown := e.redactor.Text(action.Target)
	return action.Effect == pluginapi.Runs && slices.ContainsFunc([]string{";", "|", "&", "`", "(", ">", "\n"}, func(operator string) bool {
		return strings.Count(shown, operator) != strings.Count(action.Target, operator)
	})
}

// redacted returns an event with its text cleaned, and leaves the original as it is.
func redacted(event pluginapi.Event, clean func(string) string) pluginapi.Event {
	if event.Text = clean(event.Text); event.Kind == pluginapi.KindToolOutput {
		event.Text = redact.Printed(event.Text)
	}
	event.Attachments = slices.Clone(event.Attachments)
	for i, attachment := range event.Attachments {
		if strings.HasPrefix(attachment.MediaType, "image/") {
			continue
		}
		text := clean(string(attachment.Data))
		if policy.IsSecretName(attachment.Name) {
			text = redact.Printed(text)
		}
		event.Attachments[i].Data = []byte(text)
	}
	edit(&event.Call, func(call *pluginapi.Call) { call.Args = validObject([]byte(clean(string(call.Args)))) })
	edit(&event.Result, func(result *pluginapi.Result) { result.Text = clean(result.Text) })
	edit(&event.Change, func(change *pluginapi.Change) { change.Diff = clean(change.Diff) })
	edit(&event.Answer, func(answer *pluginapi.Answer) { answer.Text = clean(answer.Text) })
	edit(&event.End, func(end *pluginapi.End) { end.Error = clean(end.Error) })
	edit(&event.Question, func(question *pluginapi.Question) {
		question.Text, question.Detail, question.Actions = clean(question.Text), clean(question.Detail), slices.Clone(question.Actions)
		for i, action := range question.Actions {
			question.Actions[i].Target, question.Actions[i].Detail = clean(action.Target), clean(action.Detail)
		}
	})
	return event
}

// edit points a set field at a changed copy of its value.
func edit[T any](field **T, change func(*T)) {
	if *field != nil {
		value := **field
		change(&value)
		*field = &value
	}
}

func validObject(args []byte) []byte {
	if len(args) > 0 && !fastjson.Valid(args) {
		return []byte("{}")
	}
	return args
}
