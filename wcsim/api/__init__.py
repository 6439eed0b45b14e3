"""The functions behind `import wcsim` and the commands: from users' arguments to a `Result`."""
