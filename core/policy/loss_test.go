package policy

import (
	"slices"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/testtree"
)

// belongings is a project with files that only the user has, and files that a build makes again.
func belongings(t *testing.T) Options {
	root := testtree.New(t, map[string]string{
		"p/.gitignore": "data/\n*.db\nlocal.json\n.env\nnode_modules\ndist\n*.log\n*.o\n*.pyc\napp\nmyenv\nlogs/*\n.DS_Store\nprivate\n", "p/a.txt": "a",
		"p/data/sub/notes.txt": "x", "p/data/cache/c": "x", "p/dev.db": "x", "p/empty.db": "", "p/local.json": "x", "p/conf/local.json": "x", "p/conf/a.txt": "x",
		"p/site/dev.db": "x", "p/api/.env": "x", "p/api/a.o": "x", "p/api/.DS_Store": "x", "p/private/id.key": "x", "p/fresh/local.json/": "", "p/seed/sub/notes.txt": "x", "p/other/sub/more.txt": "x",
		"p/node_modules/a/dev.db": "x", "p/dist/a.js": "x", "p/run.log": "x", "p/src/a.pyc": "x", "p/myenv/pyvenv.cfg": "x", "p/myenv/lib/a.py": "x", "p/logs/today": "x",
		"p/app": "\x7fELF", "p/link": "-> data", "p/to-db": "-> dev.db", "added/.gitignore": "mine\n", "added/mine": "x",
	})
	testtree.Commit(t, root+"/p")
	testtree.Bash(t, root+"/p", `chmod +x app; git branch merged; git tag v1; git init -q clone; mkdir media; dd of=media/big bs=1048576 seek=33 count=0 2>&1
		git checkout -qb idea; git commit -q --allow-empty -m idea; git branch twin; git checkout -qb here; git commit -q --allow-empty -m here`)
	return Options{Mode: Auto, Project: root + "/p", AddDirs: []string{root + "/added"}, UserHome: root + "/home"}
}

func TestAutoModeAsksAboutWhatCannotBeBroughtBack(t *testing.T) {
	options := belongings(t)
	p := mustNew(t, options)
	// File times move in ticks.
	time.Sleep(30 * time.Millisecond)
	testtree.Bash(t, options.Project, "echo x >new.db; echo x >data/new; echo x >>dev.db")
	for want, lines := range map[Decision][]string{
		Confirm: {
			"rm -rf data", "rm dev.db", "rm -f *.db", "rm -r conf", "rm -rf *", "cd data/sub && rm notes.txt", "/bin/rm -- local.json", "unlink dev.db", "rm -r link/", "rm ../added/mine",
			"rm -rf {dist,data}", "rm dev.db{,-wal}", "rm [d]ev.db", `rm -rf "$PWD/data"`, `rm "data/sub/$name"`, "for f in *.db; do rm $f; done", "bash -c 'rm dev.db'", "npx rimraf data",
			". myenv/bin/activate; rm dev.db", "echo y > local.json", ": >| dev.db", "make &> data/sub/notes.txt", "{ ls; } > local.json", "cat > local.json <<E\nx\nE", "echo > to-db",
			"truncate -s 0 dev.db", "shred dev.db", "echo | tee local.json", "sed -i s/a/b/ local.json", "perl -pi -e s/a/b/ local.json", "dd if=a.txt of=dev.db", "sort -o local.json a.txt", "curl -sSo dev.db x",
			"cp a.txt local.json", "cp local.json conf", "cp -t conf local.json", "cp -r seed/. data", "cp -r seed/* data/", "cp -rT seed data", "rsync -a --delete other/ data", "ln -sf a.txt dev.db",
			"mv a.txt dev.db", "mv data old", "find . -name '*.db' -delete", "find data -type f -exec rm {} +", "find . -name '*.db' -print0 | xargs -0 rm -f", "rm $(find . -name '*.db')",
			"find data -newermt 2001-01-01 -delete", "find conf -name '*.json' -exec sed -i s/a/b/ {} +", "find . -name '*.db' | xargs -n 1 -I{} truncate -s0 {}", "rm -r site", "rm -r private", "rm -rf clone", "rm -rf .git/refs", "rm media/big", "rm -r media", "echo > media/big", "git clean -fd", "git clean -ffd clone",
			"git branch -D here", "git checkout idea && git branch -D here", "git branch -df idea twin here", "git branch | xargs git branch -D", "git branch -D $b", "git tag -d v1", "git tag -f v1",
			"git stash drop", "git stash clear", "git reflog expire --expire=now --all", "git gc --prune=now", "git prune", "git worktree remove --force x", "git update-ref -d refs/heads/idea",
			"git submodule deinit -f x", "git filter-branch x",
		},
		Allow: {
			"rm -rf node_modules dist myenv logs app run.log src/*.pyc", "rm -rf api", "rm -rf data/cache", "rm logs/today", "rm empty.db missing.db", "rm a.txt", "rm link to-db", "rm -f data",
			"rm new.db data/new", "echo x > new.db", "echo x > data/other", "echo x >> dev.db", "echo | tee -a local.json", "make > run.log 2>&1", `rm -rf "$tmp" ./$x`, "rm -rf {dist,node_modules}",
			"sed s/a/b/ local.json > a.txt", "sed -ni p a.txt", "cp dev.db copy.db", "cp a.txt data", "cp -n a.txt dev.db", "cp -r other/. data", "rsync -a other/ data", "mv a.txt conf", "mv dist old",
			"find . -name '*.pyc' -delete", "find . -name node_modules -prune -exec rm -rf {} +", "find . -name '*.o' | xargs rm", "find . -name '*.db'; rm a.txt", "find . -name '*.db' -exec ls {} +",
			"find . -type f | xargs grep truncate", "git clean -fd src clone", "git clean -n", "git branch -D merged", "git branch -D twin missing", "git branch -d here", "git branch -M main", "git branch -M here",
			"git tag v2", "git tag -a v2 -m 'first draft'", "git stash pop", "git gc", "git reset --hard", "git worktree prune",
		},
	} {
		for _, line := range lines {
			if verdict := p.Judge(runs(line)); verdict.Decision != want {
				t.Errorf("%q: got %+v, want %v", line, verdict, want)
			}
		}
	}
}

func TestOnlyARuleThatNamesAFileLetsItBeDestroyed(t *testing.T) {
	options := belongings(t)
	options.Allow = []string{"bash:rm *", "edit:**"}
	p := mustNew(t, options)
	verdict := p.Judge(runs("rm -rf data dev.db"))
	if !slices.Equal(verdict.Grants, []string{"edit:data", "edit:dev.db"}) {
		t.Fatalf("%+v", verdict)
	}
	p.Grant(verdict.Grants...)
	if verdict := p.Judge(runs("echo > data/sub/notes.txt; truncate -s0 dev.db")); verdict.Decision != Allow || verdict.Approved {
		t.Errorf("%+v", verdict)
	}
	if verdict := p.Judge(runs("mv clone/.git x")); !slices.Equal(verdict.Grants, []string{"bash:mv clone/.git x"}) {
		t.Errorf("%+v", verdict)
	}
}

func BenchmarkJudgeRemoval(b *testing.B) {
	p := mustNew(b, Options{Mode: Auto, Project: testtree.GoSource(b)})
	for _, line := range []string{"echo > fmt/print.go", "rm -r fmt", "rm -r *"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				p.Judge(runs(line))
			}
		})
	}
}
