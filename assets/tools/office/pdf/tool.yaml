id: pdf
name: PDF
description: Read PDFs, make them from Markdown, merge and split them, and see or change their properties.
type: builtin
category: office
use_when: You need the text of a PDF, a finished document to send, or pages taken from or joined to others.
dont_use_when: The PDF is a scan, which `ocr` reads, or the reader must be able to edit the document, for which there is `word`.
priority: 60
timeout_seconds: 120
tested_against: qpdf, Poppler and pypdf open what it writes, and it reads what ReportLab, LibreOffice, pypdf and qpdf write.
examples:
  - action: create
    description: Make a report of two pages.
    arguments:
      path: report.pdf
      markdown: |
        # Quarterly report

        Sales rose in **every** region.

        | Region | Sales |
        |---|--:|
        | North | 1,200 |
        | South | 950 |

        \pagebreak

        ## Outlook

        - Open the Lisbon office
        - Hire two engineers
  - action: read
    description: Read the first page.
    arguments: {path: report.pdf, pages: "1"}
  - action: set_metadata
    description: Name the author.
    arguments: {path: report.pdf, author: Acme Ltd}
  - action: metadata
    description: See the properties, the number of pages and the bookmarks.
    arguments: {path: report.pdf}
  - action: extract_pages
    description: Copy the second page to a file of its own.
    arguments: {path: report.pdf, pages: "2", destination: outlook.pdf}
  - action: split
    description: Make a file of each page.
    arguments: {path: report.pdf, folder: pages}
  - action: merge
    description: Join two files.
    arguments: {paths: [pages/report-2.pdf, pages/report-1.pdf], destination: reordered.pdf}
