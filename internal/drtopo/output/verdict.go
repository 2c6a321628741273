package output

import (
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

var modeNames = map[api.Mode]string{
	api.ModeRDR: "Regional-DR (RDR, asynchronous)", api.ModeMDR: "Metro-DR (MDR, synchronous)",
}

// Pairing prints the verdict, and each reason with its remedy.
func (p *Printer) Pairing(pairing api.Pairing) {
	verdict, verb := cell{"Not eligible", red}, "cannot"
	if pairing.Eligible {
		verdict, verb = cell{"Eligible", green}, "can"
	}
	p.printf("%s: %s %s pair", p.paint(verdict), Escape(strings.Join(pairing.Clusters, " and ")), verb)
	if pairing.Mode != nil {
		p.printf(" for %s", modeNames[*pairing.Mode])
	}
	p.printf(".\n")
	p.reasons(pairing.Reasons)
}

func (p *Printer) reasons(reasons []api.Reason) {
	for _, reason := range reasons {
		p.printf("\n  %s %s", p.paint(severity(string(reason.Severity))), p.paint(cell{string(reason.Code), bold}))
		if reason.Cluster != nil {
			p.printf(" (%s)", Escape(*reason.Cluster))
		}
		if reason.Accepted {
			p.printf(", accepted")
		}
		p.printf("\n")
		p.paragraph(proseIndent, reason.Message)
		p.paragraph(proseIndent, "Remedy: "+reason.Remedy)
	}
}

// Manifests prints what a pairing says to apply.
func (p *Printer) Manifests(pairing api.Pairing) error {
	if pairing.MirrorPeer != nil {
		if err := p.YAMLDocument(pairing.MirrorPeer); err != nil {
			return err
		}
	}
	if pairing.DRPolicy == nil {
		return nil
	}
	return p.YAMLDocument(pairing.DRPolicy)
}

// Validation prints the verdict on each object, with the file that it is in.
func (p *Printer) Validation(validation api.Validation, files []string) {
	invalid := 0
	for i, object := range validation.Objects {
		verdict, name := cell{"valid", green}, object.Name
		if !object.Valid {
			verdict = cell{"not valid", red}
			invalid++
		}
		if object.Namespace != nil {
			name = *object.Namespace + "/" + name
		}
		p.printf("%s: %s\n", Escape(files[i]+": "+object.Kind+" "+name), p.paint(verdict))
		p.reasons(object.Reasons)
		if len(object.Reasons) > 0 {
			p.printf("\n")
		}
	}
	p.printf("%d valid, %d not valid.\n", len(validation.Objects)-invalid, invalid)
}
