// Package realtest has only tests. They build Ballast, run its real window
// under Xvfb and work it with xdotool. They also take the manual's pictures.
package realtest
