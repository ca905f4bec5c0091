package testkit

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// A PostgresServer is a PostgreSQL on loopback that belongs to this test process, and ends with it.
type PostgresServer struct {
	URL string // a superuser's

	t    testing.TB
	dir  string
	port int
}

var sharedPostgres struct {
	sync.Mutex
	url      string
	lifeline *os.File // held, so that the garbage collector does not close it
}

// Postgres returns the URL of a new, empty database: on the server that JUDGE_TEST_DATABASE names, or else on one
// that this process starts.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("JUDGE_TEST_DATABASE")
	if server == "" {
		server = sharedPostgresURL(t)
	}
	database, err := url.Parse(server)
	if err != nil {
		t.Fatalf("JUDGE_TEST_DATABASE: %v", err)
	}
	name := "judge_test_" + strings.ToLower(rand.Text())
	psql := func(command string) {
		mustRun(t, exec.Command(postgresTool(t, "psql"), "-X", "-d", server, "-c", command))
	}
	psql("CREATE DATABASE " + name)
	t.Cleanup(func() { psql("DROP DATABASE " + name + " WITH (FORCE)") })
	database.Path = "/" + name
	return database.String()
}

func sharedPostgresURL(t testing.TB) string {
	t.Helper()
	sharedPostgres.Lock()
	defer sharedPostgres.Unlock()
	if sharedPostgres.url == "" {
		server, lifeline, _ := newPostgres(t)
		sharedPostgres.url, sharedPostgres.lifeline = server.URL, lifeline
	}
	return sharedPostgres.url
}

// StartPostgres starts a server for one test alone, which may stop it and start it again.
func StartPostgres(t testing.TB) *PostgresServer {
	t.Helper()
	server, lifeline, janitor := newPostgres(t)
	t.Cleanup(func() {
		_ = lifeline.Close()
		if err := janitor.Wait(); err != nil {
			t.Errorf("removing PostgreSQL: %v", err)
		}
	})
	return server
}

// newPostgres starts a server, and a janitor that removes it once lifeline is closed: at the latest when this process
// ends, in whatever way.
func newPostgres(t testing.TB) (s *PostgresServer, lifeline *os.File, janitor *exec.Cmd) {
	t.Helper()
	control := postgresTool(t, "pg_ctl")
	s = &PostgresServer{t: t, dir: filepath.Join(os.TempDir(), "judge-test-postgres-"+rand.Text()), port: FreePort(t)}
	s.URL = fmt.Sprintf("postgres://judge@127.0.0.1:%d/postgres?sslmode=disable", s.port)
	watched, lifeline, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer watched.Close()
	const cleanUp = `trap '' INT TERM HUP; read _; "$0" stop -m immediate -D "$1"; rm -rf "$1"`
	janitor = s.command("sh", "-c", cleanUp, control, s.dir)
	janitor.Stdin = watched
	if err := janitor.Start(); err != nil {
		t.Fatal(err)
	}
	mustRun(t, s.command(postgresTool(t, "initdb"),
		"-D", s.dir, "-U", "judge", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"))
	s.Start()
	return s, lifeline, janitor
}

// Start starts the server again, on the same port.
func (s *PostgresServer) Start() {
	s.t.Helper()
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories=", s.port) +
		" -c fsync=off -c shared_buffers=16MB"
	mustRun(s.t, s.command(postgresTool(s.t, "pg_ctl"),
		"start", "-w", "-D", s.dir, "-l", filepath.Join(s.dir, "log"), "-o", options))
}

// Stop ends the server as a crash would.
func (s *PostgresServer) Stop() {
	s.t.Helper()
	mustRun(s.t, s.command(postgresTool(s.t, "pg_ctl"), "stop", "-w", "-m", "immediate", "-D", s.dir))
}

// command runs as nobody where the test is root's, as PostgreSQL refuses root.
func (s *PostgresServer) command(args ...string) *exec.Cmd {
	if os.Geteuid() == 0 {
		args = append([]string{Tool(s.t, "setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = os.TempDir()
	return cmd
}

// postgresTool looks in Debian's folder first, which is not on PATH.
func postgresTool(t testing.TB, name string) string {
	t.Helper()
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); len(found) > 0 {
		return found[len(found)-1]
	}
	return Tool(t, name)
}

func mustRun(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, output)
	}
}

// FreePort returns a port of loopback that nothing listens on, for a server that must come back at the same address.
func FreePort(t testing.TB) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
