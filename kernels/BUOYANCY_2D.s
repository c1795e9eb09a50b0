# Written by `cargo xtask kernels`.
lw $24, 28($5)
lw $3, 0($5)
lui $2, 1
ori $10, $2, 40960
lui $12, 65534
lui $2, %hi({Power})
lw $14, 136($6)
ori $11, $0, 57344
addiu $8, $2, %lo({Power})
ori $2, $0, 13
lui $13, 65534
addu $3, $6, $3
lw $15, 140($6)
lui $9, 16384
addu $6, $24, $14
ori $13, $13, 24576
addu $13, $6, $13
ori $14, $12, 8192
lw $24, 32($5)
lui $6, 16384
sra $12, $13, 31
and $12, $13, $12
addu $13, $12, $10
sra $12, $13, 12
lw $10, 48($5)
addu $15, $24, $15
addu $11, $15, $11
addu $15, $11, $14
sra $11, $13, 2
lui $14, 1
lw $4, 0($4)
andi $11, $11, 1022
addu $11, $8, $11
lui $13, 49152
mtc2 $10, $30
ori $24, $0, 13
lw $1, 8($5)
ori $14, $14, 57344
sra $25, $15, 31
and $15, $15, $25
subu $24, $24, $12
mfc2 $12, $31
lh $25, 0($11)
sllv $11, $10, $12
srl $11, $11, 16
divu $0, $6, $11
addu $11, $15, $14
sra $6, $11, 2
addiu $14, $24, 17
lw $5, 36($5)
sra $11, $11, 12
addiu $15, $14, -31
sra $14, $15, 31
and $14, $15, $14
addiu $14, $14, 31
lw $3, 4($3)
subu $2, $2, $11
andi $6, $6, 1022
addu $6, $8, $6
sll $8, $25, 17
srlv $8, $8, $14
lh $11, 0($6)
addiu $2, $2, 17
addiu $6, $2, -31
sra $2, $6, 31
and $2, $6, $2
addiu $6, $2, 31
sll $11, $11, 17
addu $2, $1, $3
srlv $3, $11, $6
addu $11, $3, $13
sra $6, $11, 31
lui $3, 7
ori $3, $3, 65528
and $11, $11, $6
xor $8, $8, $5
addu $6, $4, $7
subu $5, $8, $5
addu $24, $11, $9
mflo $15
912:
lw $8, 12($6)
lw $7, 0($6)
move $9, $24
subu $13, $8, $2
blez $13, 922f
and $14, $7, $3
lw $8, 16($6)
subu $7, $13, $10
bltz $7, 1042f
move $11, $5
1052:
sll $7, $8, 2
mult $7, $9
lw $13, 20($6)
mfhi $7
subu $8, $8, $7
sll $7, $13, 2
mult $7, $9
sw $8, 16($6)
mfhi $7
subu $7, $13, $7
subu $7, $7, $11
sw $7, 20($6)
bne $14, $0, 912b
addu $6, $4, $14
932:
move $2, $0
jr $31
addiu $29, $29, 0
922:
bne $14, $0, 912b
addu $6, $4, $14
b 932b
nop
1042:
sllv $7, $13, $12
srl $7, $7, 16
mult $7, $15
mflo $7
nop
nop
mult $11, $7
mfhi $11
sll $11, $11, 2
nop
mult $9, $7
mfhi $7
b 1052b
sll $9, $7, 2
