name: Publish the monthly gallery

on:
  schedule:
    - cron: "17 4 1 * *"
  workflow_dispatch:

env:
  # The git address of cavegen.
  CAVEGEN_GIT: https://github.com/OWNER/cavegen

permissions:
  contents: write
  pages: write
  id-token: write

concurrency: gallery

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5

      - id: pages
        uses: actions/configure-pages@v6

      - name: Install cavegen
        run: |
          rustup update stable
          cargo +stable install --locked --git "$CAVEGEN_GIT" cavegen

      - name: Fetch the earlier months
        run: |
          branch=$(git ls-remote --heads origin gh-pages)
          if [ -n "$branch" ]; then
            git fetch --depth 1 origin gh-pages
            git worktree add -B gh-pages site FETCH_HEAD
          else
            git worktree add --orphan -b gh-pages site
          fi

      - name: Make this month
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          touch gallery.toml
          cavegen gallery --config gallery.toml --base-url "$BASE_URL" -o site

      - name: Keep it for later months
        working-directory: site
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add --all
          git diff --cached --quiet || git commit --quiet --message "Add the maps for $(date +%Y-%m)"
          git push origin gh-pages

      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

      - id: deploy
        uses: actions/deploy-pages@v5
