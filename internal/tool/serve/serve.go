// Package serve is the workbench: a page on loopback that shows a pack's odds
// while a designer slides its stats and edits its files.
//
// The server keeps versions of the pack, and nothing about any page. Each
// request carries the whole scene, which is why an address can hold a view and
// why dropping a request is all it takes to cancel a question.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/solve"
)

// Config says what to serve.
type Config struct {
	Name string // of the pack, as the user gave it
	// Load loads the pack, and calls opening before it tries each file on the disk.
	Load   func(opening func(path string)) (*actor.Pack, error)
	Limits solve.Limits
}

// Server is the workbench of one pack.
type Server struct {
	library  *library
	listener net.Listener
}

// Listen loads the pack and takes a port on loopback, or any free one for 0.
// A failure to take it is a *net.OpError.
func Listen(config Config, port int) (*Server, error) {
	lib, err := openLibrary(config)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp4", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		lib.watcher.close()
		return nil, err
	}
	return &Server{lib, listener}, nil
}

// URL returns the page's address.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests and follows the pack's files until ctx ends.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	server := &http.Server{
		Handler:           guard(s.listener.Addr().(*net.TCPAddr).Port, routes(s.library)),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: patience,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    maxRequestBytes, // the address holds the settings
	}
	followed := make(chan struct{})
	go func() {
		s.library.follow(ctx)
		_ = server.Close()
		close(followed)
	}()
	err := server.Serve(s.listener)
	stop()
	if <-followed; errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
