paths:
  # `dist` writes this file, and refuses it if it is changed. These two are matters of style.
  .github/workflows/release.yml:
    ignore:
      - "shellcheck reported issue in this script: SC2086:info"
      - "shellcheck reported issue in this script: SC2129:style"
