package web

import (
	"errors"
	"net/http"

	"golang.org/x/text/width"

	"example.com/paizajudge/judge/internal/store"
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

// pageLogIn trades a token for a cookie, so that the browser never keeps the token itself.
func (s *Server) pageLogIn(w http.ResponseWriter, r *request) error {
	next := localPath(r.URL.Query().Get("next"))
	// A token is often typed with an input method on.
	login, err := s.Store.LogIn(r.Context(), width.Fold.String(r.PostFormValue("token")))
	if errors.Is(err, store.ErrNotFound) {
		view := loginView{Next: next, Refusal: r.locale.T("web:wrong-token")}
		return renderPage(w, r, page{
			template: "login", title: r.locale.T("page:log-in"), status: http.StatusUnauthorized, data: view,
		})
	}
	if err != nil {
		return err
	}
	s.setLogin(w, login, int(store.LoginLife.Seconds()))
	http.Redirect(w, r.Request, next, http.StatusSeeOther)
	return nil
}

func (s *Server) pageLogOut(w http.ResponseWriter, r *request) error {
	s.setLogin(w, "", -1)
	if cookie, err := r.Cookie(loginCookie); err == nil {
		if err := s.Store.LogOut(r.Context(), cookie.Value); err != nil {
			return err
		}
	}
	http.Redirect(w, r.Request, "/login", http.StatusSeeOther)
	return nil
}

func (s *Server) setLogin(w http.ResponseWriter, login string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: loginCookie, Value: login, Path: "/", MaxAge: seconds,
		HttpOnly: true, Secure: s.site.scheme() == "https", SameSite: http.SameSiteStrictMode,
	})
}
