packages:
  - packages/*
  - apps/*
engineStrict: true
ignoredBuiltDependencies:
  - esbuild
