package web

import (
	"context"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// spec is the OpenAPI file with its objects closed, so that a field which it leaves out fails a test too.
var spec = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData([]byte(openAPI))
	if err != nil {
		panic(err)
	}
	for _, item := range doc.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, response := range operation.Responses.Map() {
				if media := response.Value.Content.Get("application/json"); media != nil {
					closeSchema(media.Schema)
				}
			}
		}
	}
	return doc
})

func closeSchema(ref *openapi3.SchemaRef) {
	if ref == nil {
		return
	}
	schema := ref.Value
	if len(schema.Properties) > 0 {
		schema.AdditionalProperties.Has = new(false)
	}
	for _, inner := range slices.Concat(slices.Collect(maps.Values(schema.Properties)), schema.OneOf, openapi3.SchemaRefs{schema.Items}) {
		closeSchema(inner)
	}
}

// operationFor finds the part of the file that describes a request.
func operationFor(r *http.Request) (*routers.Route, map[string]string) {
	for template, item := range spec().Paths.Map() {
		before, after, hasID := strings.Cut(template, "{id}")
		id, starts := strings.CutPrefix(r.URL.Path, before)
		id, ends := strings.CutSuffix(id, after)
		nested := strings.Contains(id, "/") && !slices.Contains([]string{"problems", "clocks"}, path.Base(before))
		if operation := item.GetOperation(r.Method); operation != nil && starts && ends && hasID == (id != "") && !nested {
			return &routers.Route{Spec: spec(), Path: template, PathItem: item, Method: r.Method, Operation: operation}, map[string]string{"id": id}
		}
	}
	return nil, nil
}

var answered sync.Map // "GET /api/problems" → true, once a success has been checked

// checkAgainstSpec checks a reply and, if that is a success and the request was meant to be plain, the request too.
func checkAgainstSpec(r *http.Request, body string, plain bool, got reply) {
	got.t.Helper()
	route, params := operationFor(r)
	if route == nil {
		return
	}
	r.Body = io.NopCloser(strings.NewReader(body))
	request := &openapi3filter.RequestValidationInput{
		Request: r, PathParams: params, Route: route,
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	if err := openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: request, Status: got.status, Header: got.header, Body: io.NopCloser(strings.NewReader(got.body)),
	}); err != nil {
		got.t.Errorf("%.200s: the reply breaks openapi.yaml: %.1500v", got.request, err)
	}
	if got.status >= 300 || strings.HasPrefix(got.body, `{"error"`) {
		return
	}
	answered.Store(route.Method+" "+route.Path, true)
	if err := openapi3filter.ValidateRequest(context.Background(), request); err != nil && plain {
		got.t.Errorf("%.200s: the server took what openapi.yaml forbids: %.1500v", got.request, err)
	}
}
