package web

import (
	"net/http"
	"strings"
)

type errorView struct{ Heading, Message, Onward string }

// errorPage shows a refusal. onward is "" or a local path that the viewer may go on to.
func (s *Server) errorPage(w http.ResponseWriter, r *request, status int, message, onward string) {
	if strings.HasPrefix(r.URL.Path, fragmentPath) {
		_ = writeJSON(w, status, errorReply{message}) // the script shows it in place
		return
	}
	view := errorView{Heading: r.locale.T("page:failed"), Message: message, Onward: onward}
	switch {
	case onward != "":
		view.Heading = r.locale.T("page:elsewhere")
	case status == http.StatusNotFound:
		view.Heading = r.locale.T("page:not-found")
	case status == http.StatusForbidden:
		view.Heading = r.locale.T("page:forbidden")
	}
	if renderPage(w, r, page{template: "error", title: view.Heading, status: status, data: view}) != nil {
		http.Error(w, message, status)
	}
}
