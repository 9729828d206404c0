id: word
name: Word
description: Make Word documents from Markdown, read them, add to them and replace text in them.
type: builtin
category: office
use_when: Someone needs a document that they can edit, or you must read, extend or fill in a .docx file.
dont_use_when: The document is final and only to be read or printed, for which there is `pdf`.
priority: 60
timeout_seconds: 120
tested_against: LibreOffice and python-docx open what it writes, and it reads and edits what they write; Microsoft Word itself was not used.
examples:
  - action: create
    description: Write a proposal.
    arguments:
      path: proposal.docx
      markdown: |
        # Proposal for {{client}}

        We will deliver in **two** stages.

        | Stage | Weeks |
        |---|--:|
        | Design | 3 |
        | Build | 8 |
  - action: append
    description: Add a section.
    arguments: {path: proposal.docx, markdown: "## Next steps\n\n1. Agree the scope\n2. Sign"}
  - action: replace
    description: Fill in the client's name, in a copy.
    arguments:
      path: proposal.docx
      replacements: [{find: "{{client}}", with: Acme Ltd}]
      destination: proposal-acme.docx
  - action: read
    description: Read the copy as Markdown.
    arguments: {path: proposal-acme.docx}
