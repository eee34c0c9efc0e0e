# CONTRIBUTING.md lists the accounts and settings that this needs.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

# Each job asks for what it needs. The jobs that test and build can publish nothing.
permissions: {}

concurrency: release

jobs:
  checks:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read

  build:
    needs: checks
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: |
          version=$(node --print 'require("./package.json").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json has the version $version."
            exit 1
          fi
      # Provenance requires the repository's address, and findings link to their rule's page through it.
      - name: Name this repository in the manifest
        run: |
          address="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm pkg set homepage="$address" bugs.url="$address/issues" repository.type=git repository.url="git+$address.git"
      - run: npm ci
      - run: npm run build:release
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build/release/agent*
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/release/playground

  npm:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: npm
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          name: packages
      # Only the first release needs the token: npm lets a workflow be trusted once the package exists.
      - name: Publish with provenance
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          if [ -n "$NPM_TOKEN" ]; then
            registry=$(npm config get registry)
            npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          fi
          npm publish ./*.tgz --provenance --access public

  pypi:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - run: mkdir dist && mv ./*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  marketplace:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: marketplace
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install the locked vsce
        run: npm ci --workspaces --ignore-scripts
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: build/release
      - run: npx --no -- vsce publish --packagePath build/release/*.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}

  playground:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      id-token: write
      pages: write
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  github:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      # Never forced, so that the tag of an older commit cannot take the Action's users back.
      - name: Move the Action's major branch
        run: git push origin "HEAD:refs/heads/${GITHUB_REF_NAME%%.*}"
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: build/release
      - name: Attach the packages to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          changelog="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md"
          gh release create "$GITHUB_REF_NAME" build/release/* --verify-tag --notes "See the [changelog]($changelog)."
