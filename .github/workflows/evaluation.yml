name: Evaluate a fold

on:
  workflow_dispatch:
    inputs:
      holdout:
        description: Datasets or clusters to hold out, comma-separated, as named in soil-folds.yml
        required: true
      target:
        description: The held-out dataset to work on, if more than one is named
      package:
        description: Its ESS-DIVE DOI or package id
        required: true
      provider:
        description: The model's provider; none runs the pre-pass alone
        type: choice
        options: [none, anthropic, cborg, huggingface]
      model:
        description: The model, if not the provider's default

permissions:
  contents: read

env:
  FOLD: /tmp/fold

jobs:
  evaluate:
    runs-on: ubuntu-latest
    # bubblewrap needs namespaces that an ordinary container lacks.
    container:
      image: python:3.11-bookworm
      options: --privileged
    timeout-minutes: 90
    outputs:
      built: ${{ steps.build.outcome }}
      audit: ${{ steps.audit.outcome }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bubblewrap
          pip install -q uv
          uv sync -q --locked --no-dev
          echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - name: Build the fold
        id: build
        # Inputs reach the shell as variables, so that none of them can become a command.
        env:
          HOLDOUT: ${{ inputs.holdout }}
          TARGET: ${{ inputs.target }}
          PACKAGE: ${{ inputs.package }}
        run: >-
          harmonizer eval build --folds benchmarks/evaluation/soil-folds.yml
          --holdout "$HOLDOUT" --target "$TARGET" --inputs "$PACKAGE" --out "$FOLD"
      - name: Run
        id: work
        env:
          PROVIDER: ${{ inputs.provider }}
          MODEL: ${{ inputs.model }}
          ANTHROPIC_API_KEY: ${{ inputs.provider == 'anthropic' && secrets.ANTHROPIC_API_KEY || '' }}
          CBORG_API_KEY: ${{ inputs.provider == 'cborg' && secrets.CBORG_API_KEY || '' }}
          HF_TOKEN: ${{ inputs.provider == 'huggingface' && secrets.HF_TOKEN || '' }}
        run: |
          if [ "$PROVIDER" = none ]; then
            harmonizer eval work "$FOLD" --no-agent
          else
            harmonizer eval work "$FOLD" --provider "$PROVIDER" --model "$MODEL"
          fi
      - name: Audit
        id: audit
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        shell: bash
        run: harmonizer eval audit "$FOLD" --json | tee "$FOLD/audit.json"
      - name: Keep the workspace
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: workspace
          path: ${{ env.FOLD }}
          include-hidden-files: true

  # A job of its own, so that the right to push is never where the agent is.
  branch:
    needs: evaluate
    if: ${{ !cancelled() && needs.evaluate.outputs.built == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: workspace
          path: ${{ env.FOLD }}
      - name: Push an orphan branch
        id: push
        env:
          AUDIT: ${{ needs.evaluate.outputs.audit }}
          BRANCH: eval/${{ github.run_id }}-${{ github.run_attempt }}
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: |
          cd "$FOLD"
          git init -q -b "$BRANCH"
          # GitHub refuses large files. They are in the artifact, and the manifest has the inputs' checksums.
          find . -type f -size +50M -delete
          git add --force -- . ':!state'
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -q -m "Keep an evaluated workspace" -m "Audit: $AUDIT. Source: $GITHUB_SHA."
          git push -q "$REMOTE" "$BRANCH"
