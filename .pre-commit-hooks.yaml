- id: report-check
  name: report check
  description: Fails if a page is untrue, out of date or unread, or a notebook's prose holds a stale number.
  entry: report check
  language: rust
  # A page may rest on any file, and `report check` finds the pages by itself.
  pass_filenames: false
  always_run: true
