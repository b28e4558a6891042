# make help lists the targets.

VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)
ID      := $(shell sed -n 's/^ID = "\(.*\)"/\1/p' FyneApp.toml)
PREFIX  ?= /usr/local
LINT_VERSION := v2.15.0
LINT    := .tools/$(LINT_VERSION)/golangci-lint
FUZZTIME ?= 2m
BENCH   ?= .

# Debian and Ubuntu packages. Elsewhere, .ci/packages only names them.
BUILD_PACKAGES  := gcc libc6-dev pkg-config libgl1-mesa-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev
WINDOW_PACKAGES := xvfb libgl1-mesa-dri openbox xdotool x11-utils dbus-daemon imagemagick fonts-noto-cjk
DIST_PACKAGES   := gcc-mingw-w64-x86-64-win32 imagemagick nsis zip dpkg-dev
WINE_PACKAGES   := wine wine64

.PHONY: help run build test test-windows lint cross race stress fuzz bench screenshots install install-files uninstall dist clean

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/  make \1|\2/p' Makefile | awk -F'|' '{ printf "%-20s %s\n", $$1, $$2 }'

ifeq ($(DISPLAY)$(filter Darwin,$(shell uname)),)
run: ## Open the window, or with no display balance the example in the terminal
	@echo "There is no display to open the window on, so here is the three-ship example, balanced in the terminal."
	CGO_ENABLED=0 go build -tags ci -o dist/ballast-cli .
	dist/ballast-cli example three-ships -o dist/three-ships.ballast
	dist/ballast-cli balance dist/three-ships.ballast -o dist/balanced.ballast
	dist/ballast-cli export dist/balanced.ballast -o dist/balanced.xlsx
else
run: build
	./ballast
endif

build: ## Build ./ballast; the first build takes a few minutes
	@.ci/packages $(BUILD_PACKAGES)
	go build -o ballast .

test: ## Run every test, the real window's too
	@.ci/packages $(BUILD_PACKAGES) $(WINDOW_PACKAGES)
	go test -timeout 30m $$(go list ./... | grep -v /realtest)
	go test -timeout 30m -count 1 -v ./ui/realtest -window

test-windows: ## Test the Windows programs and their installer under Wine
	@.ci/packages $(WINDOW_PACKAGES) $(DIST_PACKAGES) $(WINE_PACKAGES)
	.ci/test-windows $(VERSION)

lint: $(LINT) ## Run go vet and golangci-lint on all code
	@.ci/packages $(BUILD_PACKAGES)
	go vet ./...
	go vet -tags ci . ./ui/launch
	$(LINT) run --allow-serial-runners ./...

$(LINT):
	GOBIN="$(CURDIR)/$(dir $(LINT))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

cross: ## Compile for Windows and macOS; the pages need cgo on macOS, so there only the commands
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -tags ci ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -tags ci -o /dev/null .

race: ## Run the tests under the race detector
	@.ci/packages $(BUILD_PACKAGES)
	go test -race -timeout 60m ./app/... ./solver/... $$(go list ./ui/... | grep -v -e /launch -e /realtest)

stress: ## Drive thousands of random actions through the window
	go test -timeout 60m ./ui -run Undoing -rounds 40

fuzz: ## Fuzz each parser for FUZZTIME
	@set -e; grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' app solver | sed 's|/[^/]*:func | |' | while read -r package name; do \
		echo "$$package $$name"; go test ./$$package -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME); done

bench: ## Print ours, the baseline and the ratio; BENCH=Matchup picks some
	@.ci/packages $(BUILD_PACKAGES) $(WINDOW_PACKAGES)
	@mkdir -p dist
	go test -p 1 -timeout 60m -run '^$$' -bench '$(BENCH)' $$(go list ./... | grep -v /realtest) > dist/bench.txt || { cat dist/bench.txt; exit 1; }
	go test -timeout 60m -run '^$$' -bench '$(BENCH)' ./ui/realtest -window >> dist/bench.txt || { cat dist/bench.txt; exit 1; }
	@awk -f .ci/bench.awk dist/bench.txt

screenshots: ## Retake the manual's pictures from the real window
	@.ci/packages $(BUILD_PACKAGES) $(WINDOW_PACKAGES)
	go test -timeout 30m -count 1 -run Pictures ./ui/realtest -window -pictures

install: build install-files ## Install under PREFIX, with a desktop entry and the .ballast file type
	-[ -n "$(DESTDIR)" ] || ! command -v update-mime-database >/dev/null || update-mime-database "$(PREFIX)/share/mime"
	-[ -n "$(DESTDIR)" ] || ! command -v update-desktop-database >/dev/null || update-desktop-database "$(PREFIX)/share/applications"

PROGRAM ?= ballast
ROOT = $(DESTDIR)$(PREFIX)
install-files: | $(if $(filter install,$(MAKECMDGOALS)),build)
	install -Dm755 "$(PROGRAM)" "$(ROOT)/bin/ballast"
	install -Dm644 assets/linux/ballast.desktop "$(ROOT)/share/applications/$(ID).desktop"
	install -Dm644 assets/linux/ballast.xml "$(ROOT)/share/mime/packages/$(ID).xml"
	install -Dm644 assets/icon.svg "$(ROOT)/share/icons/hicolor/scalable/apps/$(ID).svg"

uninstall: ## Remove what install put under PREFIX
	rm -f "$(ROOT)/bin/ballast" "$(ROOT)/share/applications/$(ID).desktop" "$(ROOT)/share/mime/packages/$(ID).xml" "$(ROOT)/share/icons/hicolor/scalable/apps/$(ID).svg"

dist: ## Build the Linux and Windows packages, with checksums and licences, in dist/
	@.ci/packages $(BUILD_PACKAGES) $(DIST_PACKAGES)
	.ci/dist $(VERSION)

clean: ## Remove what was built
	rm -rf ballast dist .tools
