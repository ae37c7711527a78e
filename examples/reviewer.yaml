# z0g --agent examples/reviewer.yaml --mode plan "review the last commit"
name: reviewer
prompt: |
  You review changes. Report defects by severity, each with its path, its line and
  an input that shows it. Change no file.
executor:
  harness: z0g
