package web

import (
	"errors"
	"net/http"
	"strings"

	"golang.org/x/text/width"
)

type loginView struct{ Next, Refusal string }

func pageLogin(w http.ResponseWriter, r *request) error {
	next := localPath(r.URL.Query().Get("next"))
	if !r.viewer.Accounts || r.viewer.Name != "" {
		http.Redirect(w, r.Request, next, http.StatusSeeOther)
		return nil
	}
	return renderPage(w, r, page{template: "login", title: r.locale.T("page:log-in"), data: loginView{Next: next}})
}

func (s *Server) pageLogIn(w http.ResponseWriter, r *request) error {
	next := localPath(r.URL.Query().Get("next"))
	// A token is often pasted with a space beside it, or typed with an input method on.
	token := strings.TrimSpace(width.Fold.String(r.PostFormValue("token")))
	if err := s.logIn(w, r, token); err != nil {
		if _, refused := errors.AsType[*refusal](err); !refused {
			return err // the database's own words are not for strangers
		}
		view := loginView{Next: next, Refusal: r.locale.Explain(err)}
		return renderPage(w, r, page{template: "login", title: r.locale.T("page:log-in"), status: http.StatusUnauthorized, data: view})
	}
	http.Redirect(w, r.Request, next, http.StatusSeeOther)
	return nil
}

func (s *Server) pageLogOut(w http.ResponseWriter, r *request) error {
	if err := s.logOut(w, r); err != nil {
		return err
	}
	http.Redirect(w, r.Request, "/login", http.StatusSeeOther)
	return nil
}
