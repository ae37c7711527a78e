package prompt

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/skills"
)

const (
	cloneTimeout = 2 * time.Minute
	// mostBeside is the limit, in bytes, on one of a skill's files.
	mostBeside = 64 << 20
)

// InstallSkills copies the skills of a folder, a git URL or the starter pack into
// the user's folder. It returns those that it added, and those that were there and stay.
func InstallSkills(ctx context.Context, places config.Places, source string, replace bool) (added, kept []string, err error) {
	into := filepath.Join(places.State, "skills")
	if err := os.MkdirAll(into, 0o700); err != nil {
		return nil, nil, err
	}
	staging, err := os.MkdirTemp(into, ".add-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(staging)
	tree, err := fetchSkills(ctx, places, source, staging)
	if err != nil {
		return nil, nil, err
	}
	found := findSkills(tree)
	if len(found) == 0 {
		return nil, nil, fmt.Errorf("%s holds no skill: one is a folder with a SKILL.md, or a NAME.md with front matter", source)
	}
	for _, file := range found {
		name, err := stageSkill(tree, file, strings.TrimSuffix(filepath.Base(source), ".git"), filepath.Join(staging, "skill"))
		if err != nil {
			return added, kept, fmt.Errorf("%s: %w", source, err)
		}
		target := filepath.Join(into, name)
		_, folderErr := os.Lstat(target)
		if _, fileErr := os.Lstat(target + ".md"); (folderErr == nil || fileErr == nil) && !replace {
			kept = append(kept, name)
			continue
		}
		if err := cmp.Or(os.RemoveAll(target), os.RemoveAll(target+".md"), os.Rename(filepath.Join(staging, "skill"), target)); err != nil {
			return added, kept, err
		}
		added = append(added, name)
	}
	return added, kept, nil
}

func fetchSkills(ctx context.Context, places config.Places, source, staging string) (fs.FS, error) {
	if source == "starter" {
		return fs.Sub(skills.Starter, "starter")
	}
	if !gitrepo.IsURL(source) {
		source = places.Expand(source)
		if info, err := os.Stat(source); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder, a git URL or the word starter", source)
		}
		return os.DirFS(source), nil
	}
	ctx, cancel := context.WithTimeout(ctx, cloneTimeout)
	defer cancel()
	folder := filepath.Join(staging, "clone")
	return os.DirFS(folder), gitrepo.Download(ctx, source, folder)
}

// findSkills returns each SKILL.md, and the Markdown files with front matter at the top or in a folder named skills.
func findSkills(tree fs.FS) (found []string) {
	_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" || entry.Name() == "node_modules":
			return skipIfDir(entry)
		case entry.IsDir():
			if info, err := fs.Lstat(tree, path.Join(name, "SKILL.md")); err == nil && info.Mode().IsRegular() {
				found = append(found, path.Join(name, "SKILL.md"))
				return fs.SkipDir
			}
		case entry.Type().IsRegular() && path.Ext(name) == ".md" && (path.Dir(name) == "." || path.Base(path.Dir(name)) == "skills"):
			data, _ := readLimited(tree, name)
			if text, _ := textfile.Decode(data); strings.HasPrefix(strings.TrimSpace(text), "---") {
				found = append(found, name)
			}
		}
		return nil
	})
	return found
}

func skipIfDir(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// stageSkill copies a skill into a fresh folder, without links, and returns its name.
func stageSkill(tree fs.FS, file, sourceName, to string) (string, error) {
	root, name := file, strings.TrimSuffix(path.Base(file), ".md")
	if name == "SKILL" {
		root = path.Dir(file)
		name = cmp.Or(strings.Trim(path.Base(root), "."), sourceName)
	}
	data, err := readLimited(tree, file)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	skill, err := ParseSkill(name, text)
	if err != nil {
		return "", fmt.Errorf("%s:%w", file, err)
	}
	if strings.ContainsAny(skill.Name, `/\`) || strings.HasPrefix(skill.Name, ".") || skill.Name == "" {
		return "", fmt.Errorf("%s: %q cannot be a skill's name", file, skill.Name)
	}
	if err := os.RemoveAll(to); err != nil {
		return "", err
	}
	return skill.Name, fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == ".git" || !entry.IsDir() && !entry.Type().IsRegular() {
			return skipIfDir(entry)
		}
		if entry.IsDir() {
			return nil
		}
		relative, _ := filepath.Rel(root, name)
		if name == file {
			relative = "SKILL.md"
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		data, err := readLimited(tree, name)
		if err != nil {
			return err
		}
		target := filepath.Join(to, relative)
		return cmp.Or(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, data, 0o600|info.Mode()&0o100))
	})
}

func readLimited(tree fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(tree, name); err == nil && info.Size() > mostBeside {
		return nil, fmt.Errorf("%s is over the limit of %d MB: leave it out of the skill", name, mostBeside>>20)
	}
	return fs.ReadFile(tree, name)
}
