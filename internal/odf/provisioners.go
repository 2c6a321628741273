package odf

// DRProvisioners lists the provisioners that DR supports, as the DR console does. Each is matched as a substring.
func DRProvisioners() []string {
	return []string{
		"rbd.csi.ceph.com", "cephfs.csi.ceph.com", "ceph.rook.io/block", "spectrumscale.csi.ibm.com",
		"fusionaccess.storage.ibm.com/csi",
	}
}
