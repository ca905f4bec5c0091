package web

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestAnotherSitesPageRunsAndReadsNothing(t *testing.T) {
	site := startSite(t, classroom())
	own := strings.TrimPrefix(site.URL, "http://")
	for _, row := range []struct {
		name    string
		headers []string
		foreign bool
	}{
		{"a program sends none of the headers", nil, false},
		{"our own page", []string{"Origin", site.URL, "Sec-Fetch-Site", "same-origin"}, false},
		{"a typed address", []string{"Sec-Fetch-Site", "none"}, false},
		{"localhost through a tunnel", []string{"Host", "LocalHost:9000", "Origin", "http://localhost:9000"}, false},
		{"IPv6 loopback", []string{"Host", "[::1]:9000"}, false},
		{"a foreign Origin", []string{"Origin", "https://other.example"}, true},
		{"a sandboxed frame", []string{"Origin", "null"}, true},
		{"another port of this machine", []string{"Origin", "http://127.0.0.1:1"}, true},
		{"another scheme", []string{"Origin", "https://" + own}, true},
		{"an image on another site", []string{"Sec-Fetch-Site", "cross-site"}, true},
		{"an image on another port", []string{"Sec-Fetch-Site", "same-site"}, true},
		{"an old browser's Referer", []string{"Referer", "http://other.example/" + own}, true},
		{"a stranger's name for this machine", []string{"Host", "other.example", "Sec-Fetch-Site", "same-origin"}, true},
		{"a name that starts like ours", []string{"Host", "localhost.other.example"}, true},
		{"the unspecified address", []string{"Host", "0.0.0.0:8080"}, true},
	} {
		t.Run(row.name, func(t *testing.T) {
			c := newClient(t, site.URL).with(row.headers...)
			if !row.foreign {
				c.get("/api/problems").is(200)
				return
			}
			c.get("/api/problems").is(403)
			c.get("/runners/create?language=bash&source_code=true").is(403).has("id", "(absent)")
			c.post("/api/submissions", object{"problem": "echo", "language": "bash", "source": rightEcho}).is(403)
			if page := c.get("/problems/echo").is(403); strings.Contains(page.body, "やまびこ") {
				t.Error("the refusal shows the problem")
			}
		})
	}
	site.get("/api/submissions").has("#", 0)
	site.with("Sec-Fetch-Site", "cross-site").get("/problems/echo").says(`href="/problems/echo"`)
}

func TestEveryReplyCarriesThePolicy(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	seen := map[string]bool{}
	for _, at := range []string{"/", "/nowhere", "/api/problems", "/api/nowhere", "/runners/create", site.send("echo", "<script>") + "/source"} {
		header := site.get(at).header
		policy := header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") || !strings.Contains(policy, "frame-ancestors 'none'") ||
			strings.Contains(policy, "unsafe") || seen[policy] || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: the headers are weak, or the nonce is an old one: %v", at, header)
		}
		seen[policy] = true
	}
}

func TestLocalPathLeadsOnlyToOurPages(t *testing.T) {
	for next, want := range map[string]string{
		"/problems/a%20b?lang=ja": "/problems/a%20b?lang=ja", "": "/", "//other.example": "/", `/\other.example`: "/",
		"/\t/other.example": "/", "https://other.example": "/", "/runners/create?language=bash": "/", "/a/../runners/create": "/",
	} {
		if got := localPath(next); got != want {
			t.Errorf("localPath(%q) = %q, want %q", next, got, want)
		}
	}
	base := &url.URL{Scheme: "http", Host: "judge.example"}
	pieces := rapid.SampledFrom([]string{"/", "//", `\`, ".", "..", "a", "@", ":", "http:", "%2f", "?", "#", "\t", "\n", " ", "runners"})
	rapid.Check(t, func(t *rapid.T) {
		next := localPath(strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "next"), ""))
		if to, err := base.Parse(next); err != nil || to.Host != base.Host || section(to.Path) == paizaSection {
			t.Fatalf("%q leads to %v, %v", next, to, err)
		}
	})
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	cert, key, _ := writeCertificate(t)
	plain := testConfig(t, nil)
	for _, row := range []struct {
		name string
		edit func(*Config)
		says string
	}{
		{"every address, with no accounts", func(c *Config) { c.Listen = ":0" }, "judge user add"},
		{"0.0.0.0, with no accounts", func(c *Config) { c.Listen = "0.0.0.0:0" }, "judge user add"},
		{"[::], with no accounts", func(c *Config) { c.Listen = "[::]:0" }, "judge user add"},
		{"a proxy, with no accounts", func(c *Config) { c.PublicURL = "https://judge.example" }, "judge user add"},
		{"a port alone", func(c *Config) { c.Listen = "8080" }, "such as 127.0.0.1:8080"},
		{"a port in use", func(c *Config) { c.Listen = taken.Addr().String() }, "another port"},
		{"a URL with a path", func(c *Config) { c.PublicURL = "https://school.example/judge" }, "no path"},
		{"a URL with no scheme", func(c *Config) { c.PublicURL = "judge.example" }, "a scheme and a host"},
		{"a certificate with no key", func(c *Config) { c.TLSCert = cert }, "Give both"},
		{"a missing key", func(c *Config) { c.TLSCert, c.TLSKey = cert, key+".gone" }, "key.pem.gone: no such file"},
		{"the two swapped", func(c *Config) { c.TLSCert, c.TLSKey = key, cert }, "PEM"},
	} {
		t.Run(row.name, func(t *testing.T) {
			config := plain
			row.edit(&config)
			opened, err := openSite(t.Context(), config)
			if err == nil {
				opened.listener.Close()
			}
			if said := report.English.Explain(err); !strings.Contains(said, row.says) {
				t.Errorf("the error is %q, want one with %q", said, row.says)
			}
		})
	}
}

func TestBehindAProxy(t *testing.T) {
	var token string
	site := startSite(t, classroom(), onlyQueues, func(c *Config) {
		c.PublicURL = "https://Judge.example:443/"
		token, _ = c.Store.AddUser(t.Context(), "sensei", true)
	})
	browser := site.as(token).with("Origin", "https://judge.example", "Sec-Fetch-Site", "same-origin")
	browser.get("/api/problems").is(200) // a proxy that rewrites Host
	browser.with("Host", "judge.example").get("/api/problems").is(200)
	browser.with("Host", "other.example").get("/api/problems").is(403)
	site.with("Host", "192.0.2.7:8080").get("/healthz").is(200) // a balancer's probe
	if cookie := site.logInWith(token); !cookie.Secure {
		t.Errorf("the cookie would go over plain HTTP too: %v", cookie)
	}

	if err := site.Store.RemoveUser(t.Context(), "sensei"); err != nil {
		t.Fatal(err)
	}
	site.get("/api/problems").is(401)
	site.get("/runners/create?language=bash&source_code=true").says("needs an account")
}

func TestAProxyThatNobodyMentionedDoesNotOpenTheServer(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	site.with("X-Forwarded-For", "192.0.2.7").get("/api/problems").is(401)
	site.get("/api/problems").is(200)
}

func TestTLS(t *testing.T) {
	cert, key, roots := writeCertificate(t)
	site := startSite(t, classroom(), onlyQueues, func(c *Config) { c.TLSCert, c.TLSKey = cert, key })
	site.http.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true}
	if !strings.HasPrefix(site.URL, "https://127.0.0.1:") {
		t.Fatalf("URL = %s", site.URL)
	}
	site.with("Origin", site.URL).get("/api/problems").is(200)
	if cookie := site.logInWith(site.addUser("aoi", false)); !cookie.Secure {
		t.Errorf("the cookie would go over plain HTTP too: %v", cookie)
	}
}

func writeCertificate(t *testing.T) (certFile, keyFile string, roots *x509.CertPool) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		t.Fatal(err)
	}
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	dir := testkit.Tree(t, map[string]string{
		"cert.pem": string(certPEM), "key.pem": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes})),
	})
	roots = x509.NewCertPool()
	roots.AppendCertsFromPEM(certPEM)
	return filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem"), roots
}
