name: Command
description: Counts the lines of a file, by running a program.
type: command

actions:
  count:
    description: Count the lines of a file in the workspace.
    risk: read
    parameters:
      properties:
        path: {type: string, description: The file to count.}
      required: [path]
    argv: [wc, -l, --, "{{path}}"]

# sandbox:
#   read: [/opt/data]
#   hosts: [api.example.com]
