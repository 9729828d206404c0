name: Reference
description: Files that employees can list and read.
type: tool
