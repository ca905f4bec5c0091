package web

import (
	"fmt"
	"html"
	"net/http"
)

// errorPage tells a person why they got nothing. onward, if any, is a local path to offer as a link.
func (s *Server) errorPage(w http.ResponseWriter, r *request, status int, message, onward string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, "<!doctype html><html lang=%q><title>%d</title><p>%s</p>", r.locale, status, html.EscapeString(message))
	if onward != "" {
		fmt.Fprintf(w, `<a href="%s">%[1]s</a>`, html.EscapeString(onward))
	}
}
