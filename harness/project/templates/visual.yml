name: Visual check

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  visual:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # Pin pygame-ce in your requirements: another version may draw other pixels.
      - name: Install the project's requirements
        run: |
          shopt -s nullglob
          for file in requirements*.txt; do
            python -m pip install -r "$file"
          done
          if grep -qs '^\[project\]' pyproject.toml && ! command -v harness; then
            python -m pip install .
          fi
          if ! command -v harness; then
            echo "::error::Add pygame-harness to requirements.txt, by its git URL or a wheel's path."
            exit 1
          fi
      # The two kinds of pygame share their files, and the harness needs pygame-ce's.
      - name: Put pygame-ce in the place of upstream pygame
        run: |
          if python -m pip show --quiet pygame; then
            wanted=$(python -m pip list --format=freeze | grep -i '^pygame.ce==')
            python -m pip uninstall --yes pygame
            python -m pip install --force-reinstall --no-deps "$wanted"
          fi
      - name: Install Mesa, if the game uses OpenGL
        run: |
          if git grep -qiE 'opengl|moderngl|zengl' -- '*.py' '*.txt' '*.toml'; then
            sudo apt-get update
            sudo apt-get install -y libegl1 libgl1 libopengl0 libgl1-mesa-dri libglu1-mesa
          fi
      - run: harness check
      # Open report.html in the download, or run: harness accept --from harness-results.zip
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: harness-results
          path: harness-results
