# Checks a project's personas, and says on each pull request what access they gain.
# Save it as .github/workflows/personas.yml. The project needs personakit in its devDependencies.
name: Personas

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  personas:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci --ignore-scripts
      - run: npx --no persona lint --strict
      - run: npx --no persona test
      - name: Compare with the base
        if: ${{ !cancelled() }}
        env:
          BASE: origin/${{ github.base_ref }}
        shell: bash
        run: npx --no persona diff --base "$BASE" --markdown | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/personas.md"
      # The token of a fork's pull request cannot comment. The job's summary has the same text.
      - name: Comment
        if: ${{ !cancelled() && !github.event.pull_request.head.repo.fork && github.actor != 'dependabot[bot]' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          if grep -q '^#### ' "$RUNNER_TEMP/personas.md"; then
            gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/personas.md"
          fi
