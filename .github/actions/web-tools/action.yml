name: Tools for web/build.sh
description: Installs Rust with its WebAssembly target, Zopfli, and a later Binaryen than Ubuntu's
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install 1.95 --profile default --target wasm32-unknown-unknown
        rustup default 1.95
        sudo apt-get update -qq && sudo apt-get install -qq zopfli
        gh release download version_121 --repo WebAssembly/binaryen --pattern '*-x86_64-linux.tar.gz' --output - |
          tar xz -C "$RUNNER_TEMP"
        echo "$RUNNER_TEMP/binaryen-version_121/bin" >>"$GITHUB_PATH"
      env:
        GH_TOKEN: ${{ github.token }}
