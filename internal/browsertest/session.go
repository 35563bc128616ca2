package browsertest

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"golang.org/x/net/websocket"
)

// origin is what a WebSocket's handshake must name. The browsers are told to allow it.
const origin = "http://localhost"

// longestCommand ends a test whose browser has hung.
const longestCommand = 3 * time.Minute

// session is a connection of WebDriver BiDi: https://www.w3.org/TR/webdriver-bidi/
type session struct {
	socket *websocket.Conn

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
	console map[string][]string // what each page has logged or thrown
}

// message is the reply to a command, or an event.
type message struct {
	ID             int
	Error, Message string
	Result         json.RawMessage
	Params         struct {
		Text   string
		Source struct{ Context string }
	}
}

func connect(port string, capabilities object) (*session, error) {
	socket, err := websocket.Dial("ws://127.0.0.1:"+port+"/session", "", origin)
	if err != nil {
		return nil, err
	}
	s := &session{socket: socket, waiting: map[int]chan message{}, console: map[string][]string{}}
	go s.listen()
	if err := s.call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil); err != nil {
		return nil, err
	}
	return s, s.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
}

func (s *session) listen() {
	for {
		var m message
		err := websocket.JSON.Receive(s.socket, &m)
		s.mu.Lock()
		if err != nil {
			for _, reply := range s.waiting {
				reply <- message{Error: "the browser has gone", Message: err.Error()}
			}
			s.mu.Unlock()
			return
		}
		if reply, ok := s.waiting[m.ID]; ok {
			reply <- m
			delete(s.waiting, m.ID)
		} else if page := m.Params.Source.Context; page != "" {
			s.console[page] = append(s.console[page], m.Params.Text)
		}
		s.mu.Unlock()
	}
}

// call sends a command, and decodes its result into result, unless that is nil.
func (s *session) call(method string, params object, result any) error {
	reply := make(chan message, 1)
	s.mu.Lock()
	s.lastID++
	id := s.lastID
	s.waiting[id] = reply
	s.mu.Unlock()
	if err := websocket.JSON.Send(s.socket, object{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case m := <-reply:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		} else if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-time.After(longestCommand):
		return fmt.Errorf("%s: no reply", method)
	}
}

func (s *session) logged(page string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.console[page]
}
