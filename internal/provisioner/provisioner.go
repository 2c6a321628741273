// Package provisioner names the storage provisioners that DR supports, for the agent that reports their classes
// and for the rules that compare them. It imports nothing else of this project.
package provisioner

// ForDR lists them as the DR console does. Each is matched as a substring.
func ForDR() []string {
	return []string{"rbd.csi.ceph.com", "cephfs.csi.ceph.com", "ceph.rook.io/block", "spectrumscale.csi.ibm.com", "fusionaccess.storage.ibm.com/csi"}
}
